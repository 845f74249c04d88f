// Algorithms on many ranges that lie end to end. Segment s has the items [first + offsets[s], first + offsets[s + 1]),
// so there is one offset more than there are segments. Offsets are integers that never decrease; the first need not be
// 0.
#pragma once

#include <ramjet/segmented/expand.h>
#include <ramjet/segmented/extrema.h>
#include <ramjet/segmented/reduce.h>
#include <ramjet/segmented/scan.h>
#include <ramjet/segmented/sort.h>
