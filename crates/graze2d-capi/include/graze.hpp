// graze2d for C++17: a thin layer over graze.h, which documents every call. It needs no exceptions and no RTTI.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// A call that makes or changes something returns a Status or a Result. A question returns its plain answer; given
// bad input it finds nothing. Either way, last_error() says what was wrong.

#ifndef GRAZE_HPP
#define GRAZE_HPP

#include "graze/queries.hpp"
#include "graze/result.hpp"
#include "graze/shapes.hpp"
#include "graze/world.hpp"

#endif // GRAZE_HPP
