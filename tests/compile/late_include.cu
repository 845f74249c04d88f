// A header of the user's may call an algorithm before another of ours is included.
// CASE 1 compiles
// OPTIONS 1: --fdevice-syntax-only
#include <ramjet/execution_policy.h>
#include <ramjet/scan.h>

void add_up(int* items, int n) { ramjet::inclusive_scan(ramjet::device, items, items + n, items); }

#include <ramjet/group.h>
