// Thrust's own algorithms are slow to compile, so CI builds these tests for one system only.
#include "../host/thrust.cpp"  // NOLINT(bugprone-suspicious-include)
