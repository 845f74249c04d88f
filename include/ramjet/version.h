#pragma once

#define RAMJET_RELEASE_MAJOR 0  ///< The first number of Ramjet's own release.
#define RAMJET_RELEASE_MINOR 1  ///< The second.
#define RAMJET_RELEASE_PATCH 0  ///< The third.

/// The Thrust interface that Ramjet offers, 3.0.1, so that a ported version check keeps its meaning.
#define RAMJET_VERSION 300001
#define RAMJET_MAJOR_VERSION (RAMJET_VERSION / 100000)      ///< Its first number.
#define RAMJET_MINOR_VERSION (RAMJET_VERSION / 100 % 1000)  ///< Its second.
#define RAMJET_SUBMINOR_VERSION (RAMJET_VERSION % 100)      ///< Its third.
#define RAMJET_PATCH_NUMBER 0                               ///< Always 0.
