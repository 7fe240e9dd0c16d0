// Part of graze.hpp: errors, and the calling conventions of graze.h.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_RESULT_HPP
#define GRAZE_RESULT_HPP

#include "../graze.h"
#include "scratch.hpp"

#include <string>
#include <utility>
#include <vector>

#if __cplusplus >= 201703L || (defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#include <optional>
#define GRAZE_HAS_CPP17
#define GRAZE_NODISCARD [[nodiscard]]
#else
#define GRAZE_NODISCARD
#endif

namespace graze {

// An answer that there may not be. All files of a program must be built on the same side of C++17.
#ifdef GRAZE_HAS_CPP17
template <class T> using Optional = std::optional<T>;
#else
template <class T> class Optional {
public:
    Optional() = default;
    Optional(T found) : value_(found), has_value_(true) {}
    bool has_value() const noexcept { return has_value_; }
    explicit operator bool() const noexcept { return has_value_; }
    const T &operator*() const noexcept { return value_; }
    const T *operator->() const noexcept { return &value_; }
    T value_or(T fallback) const { return has_value_ ? value_ : fallback; }

private:
    T value_{};
    bool has_value_ = false;
};
#endif

// Why this thread's last failed call failed, or "". A call that succeeds leaves it alone.
inline const char *last_error() noexcept { return graze_last_error(); }
inline void clear_error() noexcept { graze_clear_error(); }

// True if a call succeeded.
class Status {
public:
    explicit Status(graze_status code) noexcept : code_(code) {}
    explicit operator bool() const noexcept { return code_ == GRAZE_OK; }
    // GRAZE_OK or a GRAZE_ERROR_ code.
    graze_status code() const noexcept { return code_; }

private:
    graze_status code_;
};

// A status with a value. After a failure the value is empty, and safe to use: an id that is stale, a polygon that
// every call refuses, a move of all zeros.
template <class T> class Result : public Status {
public:
    Result(graze_status code, T value) : Status(code), value_(std::move(value)) {}
    const T &operator*() const &noexcept { return value_; }
    T operator*() &&noexcept { return std::move(value_); }
    const T *operator->() const noexcept { return &value_; }

private:
    T value_;
};

namespace detail {

// Calls a function of graze.h whose last argument is its output, which a failure leaves as `fallback`.
template <class T, class Function, class... Arguments> T ask(T fallback, Function function, Arguments... arguments) {
    function(arguments..., &fallback);
    return fallback;
}

// Like ask, for an output with a `found` field.
template <class T, class Function, class... Arguments> Optional<T> find(Function function, Arguments... arguments) {
    const T answer = detail::ask(T{}, function, arguments...);
    return answer.found ? Optional<T>(answer) : Optional<T>();
}

// Like ask, for a function that ends in `found, out`.
template <class T, class Function, class... Arguments> Optional<T> maybe(Function function, Arguments... arguments) {
    bool found = false;
    const T answer = detail::ask(T{}, function, arguments..., &found);
    return found ? Optional<T>(answer) : Optional<T>();
}

// Like ask, keeping the status.
template <class T, class Function, class... Arguments> Result<T> attempt(Function function, Arguments... arguments) {
    T answer{};
    const graze_status code = function(arguments..., &answer);
    return {code, answer};
}

// Fails as a call of graze.h would.
inline Status refuse(const char *cause) {
    graze_set_error(cause);
    return Status(GRAZE_ERROR_INVALID_ARGUMENT);
}

// Refills a vector from a function whose last argument is an array of a known length. A failure leaves it empty.
template <class T, class Function, class... Arguments>
Status fill(std::vector<T> &out, size_t count, Function function, Arguments... arguments) {
    out.resize(count);
    const Status status(function(arguments..., out.data()));
    if (!status) out.clear();
    return status;
}

// Refills a vector from a function whose output is a list. A short buffer is no error of the caller's here, so it is
// taken out of last_error() again.
template <class T, class Function, class... Arguments>
Status refill(std::vector<T> &out, Function function, Arguments... arguments) {
    const std::string earlier_error = graze_last_error();
    Scratch scratch;
    for (size_t wanted = out.capacity();;) {
        T *const items = static_cast<T *>(scratch.reserve(wanted * sizeof(T)));
        size_t count = 0;
        const graze_status code = function(arguments..., items, scratch.size() / sizeof(T), &count);
        if (code != GRAZE_ERROR_SHORT_BUFFER) {
            // With room to spare, so that a list which grows slowly is not asked for twice each time.
            if (count > out.capacity()) out.reserve(count + count / 2);
            out.assign(items, items + count);
            return Status(code);
        }
        graze_set_error(earlier_error.c_str());
        wanted = count + count / 2;
    }
}

// Like attempt, for an output that is text.
template <class Function, class... Arguments> Result<std::string> text(Function function, Arguments... arguments) {
    std::vector<char> letters;
    const Status status = detail::refill(letters, function, arguments...);
    return {status.code(), letters.empty() ? std::string() : std::string(letters.data(), letters.size() - 1)};
}

} // namespace detail
} // namespace graze

#endif // GRAZE_RESULT_HPP
