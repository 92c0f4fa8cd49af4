#pragma once

#include <cstdio>
#include <list>

#include "hw-bridge/interposer/follower.hpp"

namespace soctwin::bridge {

/// Logs what a program does with OpenCL, without ever making it wait for more than it asked.
class Recorder final : public Follower {
public:
    /// Null if it cannot write there.
    static Recorder* open(const std::string& folder);

    cl_int launch(const Enqueue& call, cl_event* event) override;
    void called(const char* name, double start_s, double end_s) override;
    void note_gap(const std::string& text) override;

private:
    /// A read of a buffer or a kernel, which is logged when its event completes.
    struct Pending {
        cl_event event;
        std::string start_of_record;
        unsigned id = 0;
        std::vector<char> content = {};
        double enqueued_s = 0;
        std::size_t work_groups = 0;
    };

    Recorder(std::string stem, std::FILE* log);
    void add_source(const std::string& number, const StandAloneSource& source, const Enqueue& call) override;
    /// Before the enqueue: saves the inputs that are new. Returns the launch's record.
    std::string prepare(const Enqueue& call);
    /// After an enqueue that succeeded.
    void enqueued(const std::string& record, const Enqueue& call, cl_event event, double time_s);
    void write(const std::string& record);
    void flush();
    bool save(const std::string& suffix, const char* bytes, std::size_t count) const;
    std::string text_of(const Argument& argument, const Enqueue& call);
    unsigned content_of(Allocation& memory, const Enqueue& call);
    void collect();
    void finish_buffer(const Pending& read, bool is_read);
    void finish_kernel(const Pending& kernel);

    std::string stem_;
    std::FILE* log_;
    double bytes_left_;
    unsigned launches_ = 0;
    unsigned contents_ = 0;
    /// Records that the present call has yet to write.
    std::string unwritten_;
    std::list<Pending> pending_;
};

}  // namespace soctwin::bridge
