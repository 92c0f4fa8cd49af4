#include "workloads/coherence/index_expression.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "common/text/strings.hpp"

namespace soctwin {
namespace {

using Value = std::optional<LinearIndex>;

constexpr int deepest_nesting = 64;
/// It stands for any larger size or offset, so that no sum overflows before it is found not to fit.
constexpr std::uint64_t too_large_to_fit = std::uint64_t{1} << 32U;

Value literal(std::string_view token) {
    const bool is_hexadecimal = starts_with(token, "0x");
    const int base = is_hexadecimal ? 16 : token[0] == '0' ? 8 : 10;
    token.remove_prefix(is_hexadecimal ? 2 : 0);
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), number, base);
    const bool is_whole = token.find_first_not_of("uUlL", static_cast<std::size_t>(end - token.data())) == token.npos;
    return error == std::errc{} && is_whole ? Value{{number}} : std::nullopt;
}

class IndexReader {
public:
    IndexReader(Token first, Token end, const IndexContext& context) : at_{first}, end_{end}, context_{context} {}

    Value read() {
        Value value = sum();
        return at_ == end_ ? value : std::nullopt;
    }

private:
    bool takes(std::string_view token) {
        const bool is_next = at_ != end_ && *at_ == token;
        at_ += is_next ? 1 : 0;
        return is_next;
    }

    Value checked(LinearIndex value) const {
        return value.fits(context_.range) ? Value{std::move(value)} : std::nullopt;
    }

    Value sum() {
        Value total = product();
        while (total) {
            const int sign = takes("+") ? 1 : takes("-") ? -1 : 0;
            if (sign == 0) break;
            const Value next = product();
            total = next ? checked(*total + *next * sign) : next;
        }
        return total;
    }

    Value product() {
        Value total = operand();
        while (total) {
            const bool divides = takes("/");
            if (!divides && !takes("*")) break;
            const Value next = operand();
            if (!next) return next;
            if (divides) {
                const bool is_plain =
                    total->is_constant() && next->is_constant() && total->constant >= 0 && next->constant > 0;
                total = is_plain ? Value{{total->constant / next->constant}} : std::nullopt;
            } else if (next->is_constant() || total->is_constant()) {
                total = checked(next->is_constant() ? *total * next->constant : *next * total->constant);
            } else {
                return std::nullopt;
            }
        }
        return total;
    }

    Value operand() {
        if (at_ == end_ || depth_ >= deepest_nesting) return std::nullopt;
        ++depth_;
        Value value = takes("(") ? bracket() : word();
        --depth_;
        return value;
    }

    Value bracket() {
        if (end_ - at_ > 2 && is_wide_integer(*at_) && at_[1] == ")") {
            at_ += 2;
            return operand();
        }
        Value value = sum();
        return takes(")") ? value : std::nullopt;
    }

    Value word() {
        const std::string_view name = *at_++;
        if (name == "-" && at_ != end_ && *at_ != "-") {
            const Value value = operand();
            return value ? Value{*value * -1} : value;
        }
        if (std::isdigit(static_cast<unsigned char>(name[0])) != 0) return literal(name);
        if (!takes("(")) return context_.variable(name);
        if (name == "get_global_linear_id") return takes(")") ? linear_id() : std::nullopt;
        const Value dimension = sum();
        if (!dimension || !takes(")") || !dimension->is_constant() || dimension->constant < 0 ||
            dimension->constant > 2)
            return std::nullopt;
        return built_in(name, static_cast<std::size_t>(dimension->constant));
    }

    Value built_in(std::string_view name, std::size_t d) const {
        const NdRange& range = context_.range;
        const auto whole = [](std::uint64_t number) {
            return LinearIndex{static_cast<std::int64_t>(std::min(number, too_large_to_fit))};
        };
        const std::int64_t size = whole(range.local.at(d)).constant;
        // Multiplying drops the term of a work-group that is one wide.
        const LinearIndex local = LinearIndex{0, {}, {{1, size}}} * 1;
        LinearIndex group;
        group.per_group.at(d) = range.groups_along(d) > 1 ? 1 : 0;
        if (name == "get_global_id") return checked(group * size + local + whole(context_.offset.at(d)));
        if (name == "get_local_id") return checked(local);
        if (name == "get_group_id") return checked(group);
        if (name == "get_local_size") return checked(whole(range.local.at(d)));
        if (name == "get_global_size") return checked(whole(range.global.at(d)));
        if (name == "get_num_groups") return checked(whole(range.groups_along(d)));
        return name == "get_global_offset" ? checked(whole(context_.offset.at(d))) : std::nullopt;
    }

    Value linear_id() const {
        Value id = LinearIndex{};
        for (std::size_t d = 3; d-- > 0;) {
            const Value own = built_in("get_global_id", d);
            if (!id || !own) return std::nullopt;
            const LinearIndex offset{-static_cast<std::int64_t>(context_.offset.at(d))};
            id = checked(*id * static_cast<std::int64_t>(context_.range.global.at(d)) + *own + offset);
        }
        return id;
    }

    Token at_;
    Token end_;
    const IndexContext& context_;
    int depth_ = 0;
};

}  // namespace

std::optional<LinearIndex> read_index(Token first, Token end, const IndexContext& context) {
    return IndexReader{first, end, context}.read();
}

bool is_wide_integer(std::string_view token) {
    return is_one_of(token, {"int", "uint", "long", "ulong", "unsigned", "size_t", "ptrdiff_t"});
}

}  // namespace soctwin
