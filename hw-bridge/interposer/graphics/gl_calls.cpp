// The functions that stand in for those of EGL and OpenGL ES.

#include <dlfcn.h>

#include <algorithm>
#include <tuple>

#include "hw-bridge/interposer/graphics/gl_symbols.hpp"
#include "hw-bridge/interposer/graphics/gl_timer.hpp"
#include "hw-bridge/interposer/symbols.hpp"

namespace soctwin::bridge {
namespace {

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
constexpr std::string_view gl_names[] = {
#define CORE(name, ...) #name,
#define EXTENSION CORE
#include "gl_functions.inc"
#undef CORE
#undef EXTENSION
};
constexpr std::size_t gl_count = std::size(gl_names);

std::array<std::atomic<void*>, gl_count> real_functions;

constexpr bool is_among(std::string_view name, std::initializer_list<std::string_view> beginnings) {
    // NOLINTNEXTLINE(readability-use-anyofallof): that is not constexpr
    for (const std::string_view each : beginnings) {
        if (name.substr(0, each.size()) == each) return true;
    }
    return false;
}

constexpr CallRole role_of(std::string_view name) {
    if (is_among(name, {"eglSwapBuffers"})) return CallRole::present;
    if (name == "glFinish" || is_among(name, {"glReadPixels", "glReadnPixels", "eglWaitClient", "eglWaitGL"}))
        return CallRole::drain;
    if (is_among(name, {"glClientWaitSync", "eglClientWaitSync"})) return CallRole::wait;
    if (name == "glFlush") return CallRole::flush;
    const bool is_work =
        name == "glClear" ||
        is_among(name, {"glDrawArrays", "glDrawElements", "glDrawRange", "glDrawMesh", "glMultiDraw", "glClearBuffer",
                        "glDispatchCompute", "glBlitFramebuffer", "glCopy", "glGenerateMipmap"});
    return is_work ? CallRole::work : CallRole::other;
}

FrameLog* gl_log() {
    static FrameLog* const log = FrameLog::open("gl", std::data(gl_names), gl_count);
    return log;
}

void* wrapper_of(std::size_t function);

std::size_t number_of(std::string_view name) {
    return static_cast<std::size_t>(std::find(std::begin(gl_names), std::end(gl_names), name) - std::begin(gl_names));
}

/// What to give a program that has looked a function up and found `real`. A second driver's is not traced.
void* stand_in(const char* name, void* real) {
    const std::size_t function = number_of(name);
    if (real == nullptr || function == gl_count || is_ours(real) || TracedCall::is_under_way()) return real;
    void* known = nullptr;
    const bool is_first = real_functions.at(function).compare_exchange_strong(known, pinned(real));
    return is_first || are_of_one_driver(known, real) ? wrapper_of(function) : real;
}

void before(TracedCall& call, CallRole role) {
    call.begin_waiting();
    if (role == CallRole::work) gl_timer::begin_work(*call.log());
    if (role == CallRole::flush || call.log()->ends_work(role)) gl_timer::end_work();
}

template <Gl function, typename... Arguments>
void follow_contexts(FrameLog& log, const std::tuple<Arguments...>& arguments) {
    if constexpr (function == Gl::eglMakeCurrent) gl_timer::leave_for(std::get<3>(arguments));
    if constexpr (function == Gl::eglReleaseThread) gl_timer::leave_for(EGL_NO_CONTEXT);
    if constexpr (function == Gl::eglDestroyContext) gl_timer::forget(std::get<0>(arguments), std::get<1>(arguments));
    if constexpr (function == Gl::eglTerminate) gl_timer::forget(std::get<0>(arguments), EGL_NO_CONTEXT);
    if constexpr (function == Gl::glBeginQuery || function == Gl::glBeginQueryEXT) {
        if (std::get<0>(arguments) == GL_TIME_ELAPSED_EXT) gl_timer::give_up_queries(log);
    }
}

/// Collects the GPU's times once a call that may have waited for them has returned.
struct Collector {
    bool is_due = false;

    ~Collector() {
        if (is_due) gl_timer::collect();
    }
};

template <Gl function, typename Result, typename... Arguments>
Result pass_on(Arguments... arguments) {
    constexpr auto number = static_cast<std::size_t>(function);
    constexpr CallRole role = role_of(gl_names[number]);
    const auto real = reinterpret_cast<Result (*)(Arguments...)>(real_gl_function(function));
    // A program in which the API is optional has found only our function.
    if (real == nullptr) return Result();
    TracedCall call{gl_log(), number, role};
    const Collector collector{role >= CallRole::flush && call.log() != nullptr};
    if (call.log() != nullptr) {
        if constexpr (role != CallRole::other) before(call, role);
        if constexpr (is_among(gl_names[number], {"egl", "glBeginQuery"}))
            follow_contexts<function>(*call.log(), std::tuple<Arguments...>{arguments...});
    }
    if constexpr (role == CallRole::present) {
        const Result is_swapped = real(arguments...);
        if (is_swapped == EGL_FALSE) call.fail();
        return is_swapped;
    } else {
        return real(arguments...);
    }
}

template <Gl function, typename Result, typename... Arguments>
Result traced(Arguments... arguments) {
    if constexpr (function == Gl::eglGetProcAddress) {
        return reinterpret_cast<Result>(
            stand_in(arguments..., reinterpret_cast<void*>(pass_on<function, Result>(arguments...))));
    } else {
        return pass_on<function, Result>(arguments...);
    }
}

template <Gl function, typename Result, typename... Arguments>
void* address_of(Result (* /*type*/)(Arguments...)) {
    return reinterpret_cast<void*>(&traced<function, Result, Arguments...>);
}

void* wrapper_of(std::size_t function) {
    static const std::array<void*, gl_count> wrappers{
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CORE(name, result, parameters, arguments) address_of<Gl::name>(static_cast<result(*) parameters>(nullptr)),
#define EXTENSION CORE
#include "gl_functions.inc"
#undef CORE
#undef EXTENSION
    };
    return wrappers.at(function);
}

void* look_up(Gl function) {
    const char* name = gl_names[static_cast<std::size_t>(function)].data();
    if (void* found = loaded_symbol(name)) return found;
    const auto ask =
        function != Gl::eglGetProcAddress ? SOCTWIN_REAL_GL(eglGetProcAddress, PFNEGLGETPROCADDRESSPROC) : nullptr;
    void* found = ask != nullptr ? reinterpret_cast<void*>(ask(name)) : nullptr;
    return is_ours(found) ? nullptr : found;
}

}  // namespace

void* real_gl_function(Gl function) {
    std::atomic<void*>& known = real_functions.at(static_cast<std::size_t>(function));
    void* real = known.load(std::memory_order_relaxed);
    if (real == nullptr) known = real = pinned(look_up(function));
    return real;
}

bool is_gl_function(const char* name) { return is_among(name, {"gl", "egl"}) && number_of(name) < gl_count; }

void* gl_symbol(void* library, const char* name, const void* caller) {
    void* found = library != RTLD_DEFAULT ? library_symbol(library, name) : nullptr;
    // A program that asks whether a library is loaded must not find ours instead.
    const bool is_global = library == RTLD_DEFAULT || is_ours(found);
    if (is_global) found = symbol_seen_by(caller, name);
    // That fails too, and leaves dlerror something to tell.
    if (found == nullptr && is_global) return library_symbol(RTLD_NEXT, name);
    if (found == nullptr) return nullptr;
    void* given = stand_in(name, found);
    dlerror();
    return given;
}

}  // namespace soctwin::bridge

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CORE(name, result, parameters, arguments)                                    \
    extern "C" [[gnu::visibility("default")]] result name parameters {               \
        return soctwin::bridge::traced<soctwin::bridge::Gl::name, result> arguments; \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define EXTENSION(...)
#include "gl_functions.inc"  // NOLINT(readability-duplicate-include)
