#pragma once

#include <optional>

#include "common/child_process.hpp"
#include "common/descriptor.hpp"

namespace soctwin::bridge {

/// The lines that a program prints, taken without ever waiting for it, so that a slow one delays no sample.
class LineSource {
public:
    explicit LineSource(std::vector<std::string> words) : words_{std::move(words)} { start(); }

    /// The whole lines since the last call. A program that has ended well is started again.
    std::vector<std::string> take();

private:
    void start();

    std::vector<std::string> words_;
    Descriptor output_;
    std::optional<ChildProcess> child_;
    std::string pending_;
};

}  // namespace soctwin::bridge
