#pragma once

#include <ramjet/device_ptr.h>
