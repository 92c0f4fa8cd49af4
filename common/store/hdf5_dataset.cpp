#include "common/store/hdf5_dataset.hpp"

namespace soctwin::hdf5 {
namespace {

/// Deflate shrinks data about a thousand times at the most.
constexpr std::uint64_t most_rows_per_compressed_byte = 1100;

}  // namespace

DatasetReader::DatasetReader(Handle dataset)
    : dataset_{std::move(dataset)},
      space_{H5Dget_space(dataset_.id())},
      extents_(static_cast<std::size_t>(check(H5Sget_simple_extent_ndims(space_.id())))),
      rows_{static_cast<std::uint64_t>(check(H5Sget_simple_extent_npoints(space_.id())))} {
    if (rows_ == 0) return;
    check(H5Sget_simple_extent_dims(space_.id(), extents_.data(), nullptr));
    if (!extents_.empty() && *std::max_element(extents_.begin(), extents_.end()) != rows_) {
        throw Failure{"a dataset has several rows and several columns"};
    }
    const Handle creation{H5Dget_create_plist(dataset_.id())};
    if (check(H5Pget_external_count(creation.id())) > 0 || H5Pget_layout(creation.id()) == H5D_VIRTUAL) {
        throw Failure{"a dataset lies in another file"};
    }
    // A small file can claim any size, and the library would make up the rows for ever.
    const std::uint64_t stored_bytes = H5Dget_storage_size(dataset_.id());
    const bool is_filtered = check(H5Pget_nfilters(creation.id())) > 0;
    const std::uint64_t row_bytes = std::max<std::size_t>(H5Tget_size(Handle{H5Dget_type(dataset_.id())}.id()), 1);
    if (rows_ > (is_filtered ? stored_bytes * most_rows_per_compressed_byte : stored_bytes / row_bytes)) {
        throw Failure{"a dataset has rows that were never written"};
    }
}

void DatasetReader::read(hid_t type, hsize_t count, void* rows) {
    std::vector<hsize_t> starts;
    std::vector<hsize_t> counts;
    for (const hsize_t extent : extents_) {
        starts.push_back(extent > 1 ? next_ : 0);
        counts.push_back(extent > 1 ? count : 1);
    }
    if (!extents_.empty()) {
        check(H5Sselect_hyperslab(space_.id(), H5S_SELECT_SET, starts.data(), nullptr, counts.data(), nullptr));
    }
    const Handle in_memory{H5Screate_simple(1, &count, nullptr)};
    check(H5Dread(dataset_.id(), type, in_memory.id(), space_.id(), H5P_DEFAULT, rows));
    next_ += count;
}

void append_text(std::string& texts, const char* characters) {
    if (characters != nullptr) texts += characters;
    texts += '\0';
    H5free_memory(const_cast<char*>(characters));
}

std::vector<std::string> separate_texts(const std::string& texts) {
    std::vector<std::string> each;
    for (std::size_t start = 0; start < texts.size(); start += each.back().size() + 1) each.emplace_back(&texts[start]);
    return each;
}

}  // namespace soctwin::hdf5
