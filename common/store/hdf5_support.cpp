#include "common/store/hdf5_support.hpp"

#include <cstddef>

namespace soctwin::hdf5 {

void prepare_library() {
    // HDF5 1.10 crashes in its exit handler after a file has failed to close, as on a full disk.
    [[maybe_unused]] static const herr_t once = H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

void throw_failure() {
    std::string reason = "the HDF5 library gave no reason";
    const auto keep_innermost = [](unsigned depth, const H5E_error2_t* error, void* target) -> herr_t {
        if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(target) = error->desc;
        return 0;
    };
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &reason);
    // A failed system call comes with a dump of addresses, of which only the system's words help.
    const std::string lead = "error message = '";
    if (const std::size_t at = reason.find(lead); at != std::string::npos) {
        const std::size_t start = at + lead.size();
        reason = reason.substr(start, reason.find('\'', start) - start);
    }
    throw Failure{reason};
}

void limit_metadata_cache(const Handle& access) {
    H5AC_cache_config_t metadata{};
    metadata.version = H5AC__CURR_CACHE_CONFIG_VERSION;
    check(H5Pget_mdc_config(access.id(), &metadata));
    metadata.initial_size = metadata.min_size = metadata.max_size = std::size_t{1} << 19U;
    check(H5Pset_mdc_config(access.id(), &metadata));
}

Handle text_type() {
    Handle type{H5Tcopy(H5T_C_S1)};
    check(H5Tset_size(type.id(), H5T_VARIABLE));
    check(H5Tset_cset(type.id(), H5T_CSET_UTF8));
    return type;
}

Handle span_type() {
    const Handle text = text_type();
    Handle type{H5Tcreate(H5T_COMPOUND, sizeof(SpanRow))};
    check(H5Tinsert(type.id(), "device", offsetof(SpanRow, device), text.id()));
    check(H5Tinsert(type.id(), "kernel", offsetof(SpanRow, kernel), text.id()));
    check(H5Tinsert(type.id(), "start", offsetof(SpanRow, start_s), H5T_NATIVE_DOUBLE));
    check(H5Tinsert(type.id(), "end", offsetof(SpanRow, end_s), H5T_NATIVE_DOUBLE));
    check(H5Tinsert(type.id(), "work_groups", offsetof(SpanRow, work_groups), H5T_NATIVE_UINT64));
    return type;
}

}  // namespace soctwin::hdf5
