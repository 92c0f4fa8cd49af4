#pragma once

#include <string>

namespace soctwin::bridge {

/// A vendor's library, opened at run time so that the bridge starts without it. It is never closed,
/// since its threads may outlive any owner.
class SharedLibrary {
public:
    explicit SharedLibrary(const std::string& name_or_path);

    bool is_open() const { return handle_ != nullptr; }
    /// Why it is not open.
    const std::string& problem() const { return problem_; }

    /// Null if the library lacks it.
    template <typename Function>
    Function* function(const char* name) const {
        return reinterpret_cast<Function*>(address_of(name));
    }

private:
    void* address_of(const char* name) const;

    void* handle_ = nullptr;
    std::string problem_;
};

}  // namespace soctwin::bridge
