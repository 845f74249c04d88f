// CASE 1 explains each line of every_algorithm.h
#if CASE == 1
#include "every_algorithm.h"
#endif
