#pragma once

#include <ramjet/system/error_code.h>
#include <ramjet/system/system_error.h>
