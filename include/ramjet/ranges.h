// Algorithms on whole ranges, and views that fuse into them. Names and arguments are as in std::ranges and std::views,
// after an optional policy.
//
//   auto sum = ramjet::ranges::reduce(v | ramjet::views::filter(odd) | ramjet::views::transform(square));
#pragma once

#include <ramjet/ranges/copy.h>
#include <ramjet/ranges/group.h>
#include <ramjet/ranges/join.h>
#include <ramjet/ranges/match.h>
#include <ramjet/ranges/merge.h>
#include <ramjet/ranges/modify.h>
#include <ramjet/ranges/rank.h>
#include <ramjet/ranges/rearrange.h>
#include <ramjet/ranges/reduce.h>
#include <ramjet/ranges/scan.h>
#include <ramjet/ranges/search.h>
#include <ramjet/ranges/segmented.h>
#include <ramjet/ranges/sort.h>
#include <ramjet/ranges/strings.h>
#include <ramjet/ranges/to.h>
#include <ramjet/ranges/views.h>
