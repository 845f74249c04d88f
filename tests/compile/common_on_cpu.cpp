// CASE 1 explains each line of every_algorithm.h
#define RAMJET_DEVICE_SYSTEM RAMJET_DEVICE_SYSTEM_CPP
#include "every_algorithm.h"
