// CASE 1 explains each line of every_algorithm.h
#define RAMJET_DEVICE_SYSTEM RAMJET_DEVICE_SYSTEM_CPP
#if CASE == 1
#include "every_algorithm.h"
#endif
