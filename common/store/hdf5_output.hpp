#pragma once

// What the writers of traces and of tables share. For this folder's source files only.
#include <filesystem>
#include <string_view>

#include "common/store/hdf5_support.hpp"

namespace soctwin::hdf5 {

/// Rows are held back until they fill one chunk of their dataset.
inline constexpr std::size_t chunk_rows = 4096;

/// Time stamps in object headers would make equal runs differ.
inline Handle timeless(hid_t list_class) {
    Handle list{H5Pcreate(list_class)};
    check(H5Pset_obj_track_times(list.id(), false));
    return list;
}

inline Handle create_file(const std::filesystem::path& path) {
    const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
    // The 1.8 format puts checksums on its metadata, so that damage is found on reading.
    check(H5Pset_libver_bounds(access.id(), H5F_LIBVER_V18, H5F_LIBVER_V18));
    // The draft is locked already, by its OutputFile.
    check(H5Pset_file_locking(access.id(), false, true));
    // Chunks are written whole and once: a cache would only hold memory.
    check(H5Pset_cache(access.id(), 0, 1, 0, 1));
    limit_metadata_cache(access);
    return Handle{H5Fcreate(path.c_str(), H5F_ACC_TRUNC, timeless(H5P_FILE_CREATE).id(), access.id())};
}

inline Handle create_group(const Handle& parent, const std::string& name) {
    return Handle{H5Gcreate2(parent.id(), name.c_str(), H5P_DEFAULT, timeless(H5P_GROUP_CREATE).id(), H5P_DEFAULT)};
}

inline void put_attribute(const Handle& object, const std::string& name, hid_t type, const void* value) {
    const Handle scalar{H5Screate(H5S_SCALAR)};
    const Handle attribute{H5Acreate2(object.id(), name.c_str(), type, scalar.id(), H5P_DEFAULT, H5P_DEFAULT)};
    check(H5Awrite(attribute.id(), type, value));
}

inline void put_text(const Handle& object, const std::string& name, const std::string& text) {
    const char* characters = text.c_str();
    put_attribute(object, name, text_type().id(), &characters);
}

/// A dataset that is created by its first rows, so that a short one takes no more room than it needs.
class GrowingDataset {
public:
    GrowingDataset(std::string name, std::string_view unit) : name_{std::move(name)}, unit_{unit} {}

    void append(const Handle& parent, hid_t type, const void* rows, hsize_t count) {
        if (!dataset_.is_open()) create(parent, type, count);
        if (count == 0) return;
        const hsize_t start = std::exchange(size_, size_ + count);
        if (start > 0) check(H5Dset_extent(dataset_.id(), &size_));
        const Handle in_file{H5Dget_space(dataset_.id())};
        check(H5Sselect_hyperslab(in_file.id(), H5S_SELECT_SET, &start, nullptr, &count, nullptr));
        const Handle in_memory{H5Screate_simple(1, &count, nullptr)};
        check(H5Dwrite(dataset_.id(), type, in_memory.id(), in_file.id(), H5P_DEFAULT, rows));
    }

    void close() { dataset_.close(); }

private:
    void create(const Handle& parent, hid_t type, hsize_t count) {
        const bool grows = count == chunk_rows;
        const hsize_t most = grows ? H5S_UNLIMITED : count;
        const Handle space{H5Screate_simple(1, &count, &most)};
        const Handle creation = timeless(H5P_DATASET_CREATE);
        if (grows) check(H5Pset_chunk(creation.id(), 1, &count));
        dataset_ =
            Handle{H5Dcreate2(parent.id(), name_.c_str(), type, space.id(), H5P_DEFAULT, creation.id(), H5P_DEFAULT)};
        put_text(dataset_, "unit", unit_);
    }

    std::string name_;
    std::string unit_;
    Handle dataset_;
    hsize_t size_ = 0;
};

}  // namespace soctwin::hdf5
