#pragma once

#include <ramjet/mr/device_memory_resource.h>
