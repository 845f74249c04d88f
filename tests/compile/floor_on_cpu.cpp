// CASE 1 fails once: Ramjet needs C\+\+20
// OPTIONS 1: -std=c++17
#include <ramjet/host_vector.h>
#include <ramjet/sort.h>
