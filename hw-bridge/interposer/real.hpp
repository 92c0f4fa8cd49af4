#pragma once

#include <CL/cl.h>

namespace soctwin::bridge {

/// The function that the program would have called without us.
void* next_symbol(const char* name);

}  // namespace soctwin::bridge

#define SOCTWIN_REAL(name)                                                                                          \
    ([] {                                                                                                           \
        static const auto next_function = reinterpret_cast<decltype(&(name))>(soctwin::bridge::next_symbol(#name)); \
        return next_function;                                                                                       \
    }())
