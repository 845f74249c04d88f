// CASE 1 explains each line of every_algorithm.h
#include "every_algorithm.h"
