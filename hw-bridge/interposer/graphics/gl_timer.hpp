#pragma once

#include "hw-bridge/interposer/graphics/frame_log.hpp"
#include "hw-bridge/interposer/graphics/gl_functions.hpp"

// Times the GPU's work for the context that is current on the calling thread.
namespace soctwin::bridge::gl_timer {

void begin_work(FrameLog& log);
/// Before a call that hands the work to the GPU.
void end_work();
/// Logs the times that are ready.
void collect();

/// Queries of elapsed time cannot nest, so a program that has its own is timed by fences.
void give_up_queries(FrameLog& log);
/// Before the thread takes up another context, or none.
void leave_for(EGLContext next);
/// Before a context is destroyed, or with EGL_NO_CONTEXT all of a display's.
void forget(EGLDisplay display, EGLContext context);

}  // namespace soctwin::bridge::gl_timer
