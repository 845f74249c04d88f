#pragma once

#include <ramjet/universal_allocator.h>
