#include "hw-bridge/interposer/graphics/gl_timer.hpp"

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "common/text/strings.hpp"
#include "hw-bridge/interposer/graphics/fence_watcher.hpp"
#include "hw-bridge/system/clock.hpp"
#include "hw-bridge/system/software_renderer.hpp"

namespace soctwin::bridge::gl_timer {
namespace {

std::string text_of(GLenum name) {
    const GLubyte* text = SOCTWIN_REAL_GL(glGetString, PFNGLGETSTRINGPROC)(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

class ContextTimer {
public:
    ContextTimer(FrameLog& log, EGLDisplay display) : log_{log}, display_{display}, renderer_{text_of(GL_RENDERER)} {
        // A software renderer's queries time only the last tile that it drew.
        has_queries_ = wants_queries(!is_software_renderer(renderer_)) &&
                       starts_with(text_of(GL_VERSION), "OpenGL ES") &&
                       text_of(GL_EXTENSIONS).find("GL_EXT_disjoint_timer_query") != std::string::npos;
        log.add_device(renderer_, has_queries_);
    }

    void begin_work() {
        const std::uint64_t segment = log_.begin_work();
        if (open_) return;
        open_ = Work{segment, now()};
        if (!has_queries_) return;
        SOCTWIN_REAL_GL(glGenQueriesEXT, PFNGLGENQUERIESEXTPROC)(1, &open_->query);
        SOCTWIN_REAL_GL(glBeginQueryEXT, PFNGLBEGINQUERYEXTPROC)(GL_TIME_ELAPSED_EXT, open_->query);
    }

    void end_work() {
        if (!open_) return;
        Work work = *std::exchange(open_, std::nullopt);
        work.submitted = now();
        if (work.query == 0) return add_fence(work);
        SOCTWIN_REAL_GL(glEndQueryEXT, PFNGLENDQUERYEXTPROC)(GL_TIME_ELAPSED_EXT);
        pending_.push_back(work);
    }

    void collect(bool waits) {
        for (; !pending_.empty(); pending_.pop_front()) {
            const auto read = [&](GLenum name) {
                GLuint64 value = 0;
                SOCTWIN_REAL_GL(glGetQueryObjectui64vEXT, PFNGLGETQUERYOBJECTUI64VEXTPROC)
                (pending_.front().query, name, &value);
                return static_cast<double>(value);
            };
            if (!waits && read(GL_QUERY_RESULT_AVAILABLE_EXT) == 0) return;
            const Work& work = pending_.front();
            // A driver's timer may jump. Its flag for that is the program's to read.
            const Seconds length{1e-9 * read(GL_QUERY_RESULT_EXT)};
            if (length <= now() - work.begun) log_.add_gpu_time(work.segment, work.submitted, length);
            SOCTWIN_REAL_GL(glDeleteQueriesEXT, PFNGLDELETEQUERIESEXTPROC)(1, &work.query);
        }
    }

    void give_up_queries() {
        if (!std::exchange(has_queries_, false)) return;
        end_work();
        log_.add_device(renderer_, false);
    }

private:
    struct Work {
        std::uint64_t segment;
        Seconds begun;
        GLuint query = 0;
        Seconds submitted = {};
    };

    void add_fence(const Work& work) const {
        const auto create = SOCTWIN_REAL_GL(eglCreateSyncKHR, PFNEGLCREATESYNCKHRPROC);
        EGLSyncKHR fence = create != nullptr ? create(display_, EGL_SYNC_FENCE_KHR, nullptr) : EGL_NO_SYNC_KHR;
        if (fence == EGL_NO_SYNC_KHR) return;
        SOCTWIN_REAL_GL(glFlush, PFNGLFLUSHPROC)();
        watch_fence(log_, work.segment, work.submitted, [display = display_, fence] {
            const EGLint status = SOCTWIN_REAL_GL(eglClientWaitSyncKHR, PFNEGLCLIENTWAITSYNCKHRPROC)(
                display, fence, 0, longest_fence_wait_ns);
            SOCTWIN_REAL_GL(eglDestroySyncKHR, PFNEGLDESTROYSYNCKHRPROC)(display, fence);
            return status == EGL_CONDITION_SATISFIED_KHR;
        });
    }

    FrameLog& log_;
    EGLDisplay display_;
    std::string renderer_;
    bool has_queries_ = false;
    std::optional<Work> open_;
    std::deque<Work> pending_;
};

/// A context that was destroyed lives on while it is current.
struct Contexts {
    std::mutex mutex;
    std::map<std::pair<EGLDisplay, EGLContext>, std::shared_ptr<ContextTimer>> timers;
};

Contexts& contexts() {
    static auto* const all = new Contexts;
    return *all;
}

/// Plain pointers, since a program may still draw from the handlers that run as it exits.
thread_local std::shared_ptr<ContextTimer>* current = nullptr;
/// The context that the program last made current on this thread.
thread_local EGLContext current_context = EGL_NO_CONTEXT;

/// Null if no context of EGL's is current.
ContextTimer* take_up(FrameLog& log) {
    if (current != nullptr) return current->get();
    if (current_context != EGL_NO_CONTEXT)
        current_context = SOCTWIN_REAL_GL(eglGetCurrentContext, PFNEGLGETCURRENTCONTEXTPROC)();
    if (current_context == EGL_NO_CONTEXT) return nullptr;
    EGLDisplay display = SOCTWIN_REAL_GL(eglGetCurrentDisplay, PFNEGLGETCURRENTDISPLAYPROC)();
    const std::lock_guard lock{contexts().mutex};
    std::shared_ptr<ContextTimer>& timer = contexts().timers[{display, current_context}];
    if (!timer) timer = std::make_shared<ContextTimer>(log, display);
    current = new std::shared_ptr{timer};
    return current->get();
}

}  // namespace

void begin_work(FrameLog& log) {
    if (ContextTimer* timer = take_up(log)) timer->begin_work();
}

void end_work() {
    if (current != nullptr) (*current)->end_work();
}

void collect() {
    if (current != nullptr) (*current)->collect(false);
}

void give_up_queries(FrameLog& log) {
    if (ContextTimer* timer = take_up(log)) timer->give_up_queries();
}

void leave_for(EGLContext next) {
    if (std::exchange(current_context, next) == next) return;
    end_work();
    collect();
    delete std::exchange(current, nullptr);
}

void forget(EGLDisplay display, EGLContext context) {
    if (current != nullptr && (context == EGL_NO_CONTEXT || context == current_context)) {
        end_work();
        (*current)->collect(true);
    }
    if (context == EGL_NO_CONTEXT) finish_watching();
    const std::lock_guard lock{contexts().mutex};
    auto& timers = contexts().timers;
    for (auto each = timers.begin(); each != timers.end();) {
        const bool is_gone =
            each->first.first == display && (context == EGL_NO_CONTEXT || each->first.second == context);
        each = is_gone ? timers.erase(each) : std::next(each);
    }
}

}  // namespace soctwin::bridge::gl_timer
