#pragma once

// For this folder's source files only: it brings in the HDF5 library's header.
#include <hdf5.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace soctwin::hdf5 {

/// A library call failed. The reader and the writer each turn it into an error that names the file.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Stops the library from printing errors and from closing files at exit. Call it before any other.
void prepare_library();

/// Throws a Failure with the library's innermost reason.
[[noreturn]] void throw_failure();

template <typename Status>
Status check(Status status) {
    if (status < 0) throw_failure();
    return status;
}

/// Owns an identifier of any type.
class Handle {
public:
    Handle() = default;
    explicit Handle(hid_t id) : id_{check(id)} {}
    Handle(Handle&& other) noexcept : id_{std::exchange(other.id_, H5I_INVALID_HID)} {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Handle() {
        if (is_open()) H5Idec_ref(id_);
    }

    hid_t id() const { return id_; }
    bool is_open() const { return id_ >= 0; }
    /// Closing writes, so a writer must learn whether it worked.
    void close() { check(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }

private:
    hid_t id_ = H5I_INVALID_HID;
};

/// Left alone, the cache of a file opened with `access` grows with the file, to hundreds of megabytes.
void limit_metadata_cache(const Handle& access);

/// UTF-8 of any length, which unlike a fixed length may pass 64 kB in an attribute.
Handle text_type();

/// A row of /spans, as the library sees it in memory.
struct SpanRow {
    const char* device;
    const char* kernel;
    double start_s;
    double end_s;
    std::uint64_t work_groups;
};

Handle span_type();

}  // namespace soctwin::hdf5
