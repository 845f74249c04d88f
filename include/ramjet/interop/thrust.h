// Lets Ramjet's algorithms take Thrust's vectors, iterators, function objects and policies, and Thrust's algorithms
// take Ramjet's iterators. Include it, in any order, in every file that mixes the two.
#pragma once

#include <ramjet/interop/thrust/functors.h>
#include <ramjet/interop/thrust/iterators.h>
#include <ramjet/interop/thrust/policies.h>
