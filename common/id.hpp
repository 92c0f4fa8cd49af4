#pragma once

#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

namespace soctwin {

/// Identifies one thing of a kind. The compiler refuses a clock where a device is meant.
template <typename Kind>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_{index} {}

    /// Its place in a table. It is for matrices and for parallel lists of names, and says nothing about the thing.
    constexpr std::size_t index() const { return index_; }

    friend constexpr bool operator==(Id a, Id b) { return a.index_ == b.index_; }
    friend constexpr bool operator!=(Id a, Id b) { return a.index_ != b.index_; }
    friend constexpr bool operator<(Id a, Id b) { return a.index_ < b.index_; }

private:
    std::size_t index_ = 0;
};

/// The ids of a table, for a loop.
template <typename Key>
class IdRange {
public:
    class Iterator {
    public:
        explicit Iterator(std::size_t index) : index_{index} {}

        Key operator*() const { return Key{index_}; }
        void operator++() { ++index_; }
        bool operator!=(Iterator other) const { return index_ != other.index_; }

    private:
        std::size_t index_;
    };

    explicit IdRange(std::size_t size) : size_{size} {}

    Iterator begin() const { return Iterator{0}; }
    Iterator end() const { return Iterator{size_}; }

private:
    std::size_t size_;
};

/// One value for each id of a kind.
template <typename Key, typename T>
class IdTable {
public:
    using value_type = T;

    IdTable() = default;
    explicit IdTable(std::size_t size) : values_(size) {}
    IdTable(std::size_t size, const T& value) : values_(size, value) {}
    IdTable(std::initializer_list<T> values) : values_{values} {}
    explicit IdTable(std::vector<T> values) : values_{std::move(values)} {}

    decltype(auto) operator[](Key id) { return values_[id.index()]; }
    decltype(auto) operator[](Key id) const { return values_[id.index()]; }
    IdRange<Key> ids() const { return IdRange<Key>{size()}; }
    Key add(T value) {
        values_.push_back(std::move(value));
        return Key{size() - 1};
    }

    std::size_t size() const { return values_.size(); }
    bool empty() const { return values_.empty(); }
    auto begin() { return values_.begin(); }
    auto end() { return values_.end(); }
    auto begin() const { return values_.begin(); }
    auto end() const { return values_.end(); }
    const std::vector<T>& values() const { return values_; }
    std::vector<T>& values() { return values_; }

    friend bool operator==(const IdTable& a, const IdTable& b) { return a.values_ == b.values_; }
    friend bool operator!=(const IdTable& a, const IdTable& b) { return a.values_ != b.values_; }
    friend bool operator<(const IdTable& a, const IdTable& b) { return a.values_ < b.values_; }

private:
    std::vector<T> values_;
};

}  // namespace soctwin
