/* Draws frames off screen with OpenGL ES. It links to some functions, and looks others up in both usual ways. */

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
// It needs the types of the one above.
#include <GLES2/gl2ext.h>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "game.h"

static const char* const shaders[] = {
    "#version 300 es\n"
    "void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); }",
    "#version 300 es\n"
    "precision highp float; uniform int steps; uniform float phase; out vec4 colour;"
    "void main() { vec4 v = fract(gl_FragCoord.xyxy * vec4(0.011, 0.013, 0.017, 0.019) + phase);"
    "  for (int i = 0; i < steps; ++i) v = v * v - 1.9; colour = fract(v); }"};

static GLuint build_program(void) {
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; ++i) {
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &shaders[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

static void time_calls(int calls) {
    const double start_s = seconds_on(CLOCK_MONOTONIC);
    for (int i = 0; i < calls; ++i) glDepthMask((GLboolean)(i & 1));
    if (calls > 0) printf("glDepthMask %.1f ns\n", 1e9 * (seconds_on(CLOCK_MONOTONIC) - start_s) / calls);
}

int main(int count, char** arguments) {
    (void)count;
    const int size = setting(arguments, "size", 128);
    if (setting(arguments, "fork", 0)) {
        eglGetError();
        closefrom(3);
        require(fopen("saved", "w") != NULL, "a file");
        if (fork() > 0) wait(NULL);
    }
    EGLDeviceEXT device = NULL;
    EGLConfig config = NULL;
    EGLint found = 0;
    ((PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &found);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    require(eglInitialize(display, NULL, NULL) == EGL_TRUE, "a display");
    eglChooseConfig(display,
                    (EGLint[]){EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                               EGL_ALPHA_SIZE, 8, EGL_RED_SIZE, 8, EGL_NONE},
                    &config, 1, &found);
    EGLSurface surface =
        eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, size, EGL_HEIGHT, size, EGL_NONE});
    EGLContext context = eglCreateContext(display, config, NULL, (EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE});
    require(eglMakeCurrent(display, surface, surface, context) == EGL_TRUE, "a context");

    const GLuint program = build_program();
    const GLint steps = glGetUniformLocation(program, "steps");
    const GLint phase = glGetUniformLocation(program, "phase");
    PFNGLUNIFORM1FPROC set_real = (PFNGLUNIFORM1FPROC)eglGetProcAddress("glUniform1f");
    PFNGLUNIFORM1IPROC set_whole = NULL;
    *(void**)&set_whole = dlsym(dlopen("libGLESv2.so.2", RTLD_NOW), "glUniform1i");
    require(eglGetProcAddress("eglNoSuchFunction") == NULL, "no made-up function");
    const int has_own_query = setting(arguments, "query", 0);
    GLuint query = 0;
    glGenQueries(1, &query);
    for (int frame = 0; frame < setting(arguments, "frames", 10); ++frame) {
        begin_frame(arguments, frame);
        glClear(GL_COLOR_BUFFER_BIT);
        set_real(phase, 0.01F * (float)frame);
        set_whole(steps, steps_in(arguments, frame));
        if (has_own_query) glBeginQuery(GL_TIME_ELAPSED_EXT, query);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        if (has_own_query) glEndQuery(GL_TIME_ELAPSED_EXT);
        glFinish();
        if (setting(arguments, "bad_swap", 0)) eglSwapBuffers(display, EGL_NO_SURFACE);
        if (setting(arguments, "swap", 1)) eglSwapBuffers(display, surface);
    }
    time_calls(setting(arguments, "calls", 0));
    const size_t bytes = 4 * (size_t)size * (size_t)size;
    unsigned char* pixels = calloc(bytes, 1);
    glReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    require(glGetError() == GL_NO_ERROR && eglGetError() == EGL_SUCCESS, "no error");
    print_picture(pixels, bytes);
    free(pixels);
    return eglTerminate(display) == EGL_TRUE ? 0 : 1;
}
