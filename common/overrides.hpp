#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/text/quantity_text.hpp"
#include "common/yaml/node.hpp"

namespace soctwin {

/// One change to a scenario. Flags, calls and a sweep's axes all become overrides.
struct Override {
    /// A dotted path into the scenario, such as "frequency.big".
    std::string key;
    /// A null removes the key. Its place is the override's origin.
    yaml::Node value;
    /// The words of a command line that it was written as, so that a printed command can repeat them; null if there
    /// are none. The overrides that were written as one argument share them.
    std::shared_ptr<const std::vector<std::string>> words = {};

    const Place& origin() const { return value.place; }
};

/// Reads "frequency.big=2GHz", where the value is YAML. Messages call it by its flag, --set.
Override parse_override(const std::string& assignment);

/// A name or a path, taken as it is. Messages call it `argument`, or "KEY=TEXT" if that is empty.
Override text_override(const std::string& key, const std::string& text, const std::string& argument = "");

/// Notes that these overrides were written together, as those words.
std::vector<Override> written_as(std::vector<std::string> words, std::vector<Override> overrides);

/// Overrides in the order in which they apply, of which none undoes another.
class Overrides {
public:
    Overrides() = default;
    /// These two throw an InputError as `add` does.
    explicit Overrides(std::vector<Override> overrides);
    Overrides(std::initializer_list<Override> overrides) : Overrides{std::vector<Override>{overrides}} {}

    /// Throws an InputError if it would undo an earlier one.
    void add(Override change);

    /// The first that is at or below `key`; null if there is none.
    const Override* find(std::string_view key) const;

    const std::vector<Override>& list() const { return list_; }
    auto begin() const { return list_.begin(); }
    auto end() const { return list_.end(); }

private:
    std::vector<Override> list_;
};

/// Reads each as `parse_override` does.
Overrides parse_overrides(const std::vector<std::string>& assignments);

/// Whether `key` is `outer` or lies below it.
bool is_at_or_below(std::string_view key, std::string_view outer);

/// Whether `key` chooses the platform or the workload as a whole.
bool names_a_file(std::string_view key);

/// Whether an override of `key` undoes an earlier one of `earlier_key`. The keys inside a platform or a workload are
/// set after its file is read, so naming the file undoes none of them.
bool replaces(std::string_view key, std::string_view earlier_key);

/// The scalars of a value that stands at `key`, by their dotted keys.
std::map<std::string, const yaml::Node*> scalars_of(const yaml::Node& value, const std::string& key);

/// Throws an InputError which says that the values from two places both decide `key`.
[[noreturn]] void refuse_conflict(const Place& one, const Place& other, const std::string& key);

}  // namespace soctwin
