#pragma once

// On some damaged files the HDF5 library loops for ever or crashes, and no check beforehand can find them all. So
// only a child process opens a file for reading, and it sends what it finds through a pipe.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/store/hdf5_support.hpp"

namespace soctwin::hdf5 {

/// The child's end. Each message renews its allowance of processor time, so long work must go in blocks.
class Sender {
public:
    enum class Tag : std::uint64_t { data, refusal, failure };

    Sender(std::FILE* pipe, long allowed_s);

    void text(std::string_view bytes, Tag tag = Tag::data);
    void number(std::uint64_t value) { values(std::vector{value}); }
    template <typename Plain>
    void values(const std::vector<Plain>& values) {
        text({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Plain)});
    }
    void renew_allowance() const;

private:
    std::FILE* pipe_;
    long allowed_s_;
};

/// Takes the messages in the order sent. It throws again the child's InputError or Failure, and a Failure if the
/// child has died.
class Receiver {
public:
    explicit Receiver(std::FILE* pipe) : pipe_{pipe} {}

    std::string text();
    std::uint64_t number() { return values<std::uint64_t>().at(0); }
    template <typename Plain>
    std::vector<Plain> values() {
        const std::string bytes = text();
        std::vector<Plain> values(bytes.size() / sizeof(Plain));
        if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(Plain));
        return values;
    }

private:
    std::FILE* pipe_;
};

/// Runs `send` in a child that has opened the file, and `receive` here. Any Failure becomes an InputError that names
/// the file.
void read_in_child(const std::filesystem::path& path, const std::function<void(const Handle& file, Sender&)>& send,
                   const std::function<void(Receiver&)>& receive);

}  // namespace soctwin::hdf5
