/* What the two test games share. Their arguments are NAME=NUMBER. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static inline int setting(char** arguments, const char* name, int otherwise) {
    const size_t length = strlen(name);
    while (*++arguments != NULL) {
        if (strncmp(*arguments, name, length) == 0 && (*arguments)[length] == '=')
            return (int)strtol(*arguments + length + 1, NULL, 10);
    }
    return otherwise;
}

static inline void require(int holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static inline double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Waits for the frame's turn, crashes if it is the frame to, and does its work on the CPU. */
static inline void begin_frame(char** arguments, int frame) {
    static double due_s;
    const int rate = setting(arguments, "rate", 0);
    if (rate > 0) {
        const double now_s = seconds_on(CLOCK_MONOTONIC);
        due_s = due_s + 1.0 / rate > now_s ? due_s + 1.0 / rate : now_s;
        const struct timespec due = {(time_t)due_s, (long)(1e9 * (due_s - (double)(time_t)due_s))};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
    if (frame == setting(arguments, "crash", -1)) abort();
    const double until_s = seconds_on(CLOCK_THREAD_CPUTIME_ID) + 1e-6 * setting(arguments, "cpu_us", 0);
    while (seconds_on(CLOCK_THREAD_CPUTIME_ID) < until_s) {
    }
}

/* The shader's steps: `work`, and a hundred times as many in the frame `slow`. */
static inline int steps_in(char** arguments, int frame) {
    return setting(arguments, "work", 8) * (frame == setting(arguments, "slow", -1) ? 100 : 1);
}

static inline void print_picture(const unsigned char* pixels, size_t bytes) {
    unsigned sum = 0;
    size_t lit = 0;
    for (size_t i = 0; i < bytes; ++i) {
        sum = 31 * sum + pixels[i];
        lit += pixels[i] > 0;
    }
    require(lit > bytes / 2, "a picture");
    printf("pixels %08x\n", sum);
}
