#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "common/store/hdf5_support.hpp"

namespace soctwin::hdf5 {

/// Reads a dataset of one row or column, a block at a time.
class DatasetReader {
public:
    /// Throws a Failure if the dataset has another shape, or does not hold the rows that it claims.
    explicit DatasetReader(Handle dataset);

    const Handle& dataset() const { return dataset_; }
    std::uint64_t rows() const { return rows_; }
    bool has_more() const { return next_ < rows_; }

    /// `type` describes a Row.
    template <typename Row>
    std::vector<Row> next_block(hid_t type) {
        std::vector<Row> block(std::min(block_rows, rows_ - next_));
        read(type, block.size(), block.data());
        return block;
    }

private:
    static constexpr std::uint64_t block_rows = 4096;

    void read(hid_t type, hsize_t count, void* rows);

    Handle dataset_;
    Handle space_;
    std::vector<hsize_t> extents_;
    std::uint64_t rows_;
    std::uint64_t next_ = 0;
};

/// Adds a text that the library has read to `texts`, with its closing NUL, and frees it.
void append_text(std::string& texts, const char* characters);

/// The texts that `append_text` has joined.
std::vector<std::string> separate_texts(const std::string& texts);

}  // namespace soctwin::hdf5
