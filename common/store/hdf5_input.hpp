#pragma once

#include <optional>
#include <vector>

#include "common/store/hdf5_support.hpp"

namespace soctwin::hdf5 {

inline bool has_link(const Handle& group, const char* name) {
    return check(H5Lexists(group.id(), name, H5P_DEFAULT)) > 0;
}

/// Any other link could lead out of the file.
inline bool is_own_link(const Handle& group, const std::string& name) {
    H5L_info_t link{};
    check(H5Lget_info(group.id(), name.c_str(), &link, H5P_DEFAULT));
    return link.type == H5L_TYPE_HARD;
}

inline herr_t collect_name(const char* name, void* names) {
    static_cast<std::vector<std::string>*>(names)->emplace_back(name);
    return 0;
}

inline std::vector<std::string> link_names(const Handle& group) {
    std::vector<std::string> names;
    const auto visit = [](hid_t, const char* name, const H5L_info_t*, void* to) { return collect_name(name, to); };
    check(H5Literate(group.id(), H5_INDEX_NAME, H5_ITER_INC, nullptr, visit, &names));
    return names;
}

inline std::vector<std::string> attribute_names(const Handle& object) {
    std::vector<std::string> names;
    const auto visit = [](hid_t, const char* name, const H5A_info_t*, void* to) { return collect_name(name, to); };
    check(H5Aiterate2(object.id(), H5_INDEX_NAME, H5_ITER_INC, nullptr, visit, &names));
    return names;
}

/// Not open unless the attribute exists and holds one value of that class.
inline Handle scalar_attribute(const Handle& object, const std::string& name, H5T_class_t wanted) {
    if (check(H5Aexists(object.id(), name.c_str())) == 0) return {};
    Handle attribute{H5Aopen(object.id(), name.c_str(), H5P_DEFAULT)};
    const Handle space{H5Aget_space(attribute.id())};
    const Handle type{H5Aget_type(attribute.id())};
    if (H5Sget_simple_extent_npoints(space.id()) != 1 || H5Tget_class(type.id()) != wanted) return {};
    return attribute;
}

inline std::optional<std::string> text_attribute(const Handle& object, const std::string& name) {
    const Handle attribute = scalar_attribute(object, name, H5T_STRING);
    if (!attribute.is_open()) return std::nullopt;
    const Handle type{H5Aget_type(attribute.id())};
    if (check(H5Tis_variable_str(type.id())) == 0) {
        std::string padded(H5Tget_size(type.id()), '\0');
        check(H5Aread(attribute.id(), type.id(), padded.data()));
        return padded.substr(0, padded.find('\0'));
    }
    char* characters = nullptr;
    check(H5Aread(attribute.id(), type.id(), &characters));
    std::string text = characters != nullptr ? characters : "";
    H5free_memory(characters);
    return text;
}

}  // namespace soctwin::hdf5
