// graze2d for C++11 and later: a thin layer over graze.h, which documents every call. It needs no exceptions and no
// RTTI. SPDX-License-Identifier: MIT OR Apache-2.0
//
// A call that makes or changes something returns a Status or a Result. A question returns its plain answer; given
// bad input it finds nothing. Either way, last_error() says what was wrong.

#ifndef GRAZE_HPP
#define GRAZE_HPP

// Xlib.h makes this word a macro. It is put back afterwards, so write `auto` for a graze::Status there.
#pragma push_macro("Status")
#undef Status

#include "graze/levels.hpp"
#include "graze/queries.hpp"
#include "graze/result.hpp"
#include "graze/shapes.hpp"
#include "graze/terrain.hpp"
#include "graze/world.hpp"

#pragma pop_macro("Status")

#endif // GRAZE_HPP
