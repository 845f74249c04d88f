// One file, so that each kernel is compiled once. The tests of traffic come last, since they end by breaking the
// engine.
#include "failures.h"
#include "results.h"
#include "traffic.h"
