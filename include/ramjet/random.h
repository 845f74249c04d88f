// Random number engines and distributions, for host and device code.
//
// An engine gives values in [min, max]; these two are constants, not functions as in the standard. Engines and
// distributions compare with == and !=, and save and restore their state as text with << and >>.
#pragma once

#include <ramjet/random/discard_block_engine.h>
#include <ramjet/random/linear_congruential_engine.h>
#include <ramjet/random/linear_feedback_shift_engine.h>
#include <ramjet/random/normal_distribution.h>
#include <ramjet/random/philox_engine.h>
#include <ramjet/random/subtract_with_carry_engine.h>
#include <ramjet/random/uniform_int_distribution.h>
#include <ramjet/random/uniform_real_distribution.h>
#include <ramjet/random/xor_combine_engine.h>

namespace ramjet::random {

/// Luescher's RANLUX on 24-bit words; the sequence of `std::ranlux24`.
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;

/// RANLUX on 48-bit words. It is seeded differently from `std::ranlux48`.
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;

/// L'Ecuyer's three combined Tausworthe engines, with a period near 2^88. Seeds below 16 disable some of the three.
using taus88 = xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 31, 13, 12>, 0,
                                  xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 29, 2, 4>, 0,
                                                     linear_feedback_shift_engine<std::uint32_t, 32, 28, 3, 17>>>;

/// A small, fast engine for everyday use.
using default_random_engine = minstd_rand;

}  // namespace ramjet::random

namespace ramjet {
using random::default_random_engine;
using random::ranlux24;
using random::ranlux48;
using random::taus88;
}  // namespace ramjet
