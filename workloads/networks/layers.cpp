#include "workloads/networks/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "common/text/strings.hpp"
#include "workloads/networks/operators.hpp"

namespace soctwin::networks {
namespace {

constexpr std::size_t longest_name = 100;

/// Memory that one or more views show.
struct Storage {
    Bytes element;
    /// Absent for a constant, and for an input of the network.
    std::optional<std::size_t> writer;
    Bytes size;
    /// It is among its writer's outputs.
    bool is_kept = false;
};

struct NamedValue {
    Tensor tensor;
    std::size_t storage = 0;
    bool is_constant = false;
    /// It is, or was just made from, 8-bit numbers.
    bool is_quantized = false;
};

/// A layer that more operators may join.
struct OpenLayer {
    Role role;
    /// Until an operator bends its results, a scale or a shift folds into its weights.
    bool is_linear;
    /// The storages that it has been charged for.
    std::set<std::size_t> read = {};
};

/// The nodes that the outputs depend on, in the file's order.
std::vector<const OnnxNode*> needed_nodes(const OnnxGraph& graph) {
    std::unordered_set<std::string_view> wanted{graph.outputs.begin(), graph.outputs.end()};
    std::vector<const OnnxNode*> nodes;
    for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node) {
        const auto is_wanted = [&](const std::string& name) { return !name.empty() && wanted.count(name) > 0; };
        if (std::none_of(node->outputs.begin(), node->outputs.end(), is_wanted)) continue;
        wanted.insert(node->inputs.begin(), node->inputs.end());
        nodes.push_back(&*node);
    }
    return {nodes.rbegin(), nodes.rend()};
}

const std::string& label_of(const OnnxNode& node) { return node.name.empty() ? node.outputs.front() : node.name; }

void refuse_unknown(const std::vector<const OnnxNode*>& nodes, const Place& file) {
    std::map<std::string, std::string> unknown;
    for (const OnnxNode* node : nodes) {
        if (known_operators().count(node->op) == 0) unknown.try_emplace(node->op, label_of(*node));
    }
    std::vector<std::string> named;
    named.reserve(unknown.size());
    for (const auto& [op, node] : unknown) named.push_back(fmt::format("{} (node {})", quote(op), quote(node)));
    if (named.empty()) return;
    throw InputError{file, fmt::format("unknown operator {:.600}; export the network without it, or cut it out with "
                                       "onnx.utils.extract_model",
                                       join(named))};
}

class Fusion {
public:
    explicit Fusion(std::optional<Precision> precision) : precision_{precision} {}

    std::vector<Layer> layers;

    void define(const std::string& name, Tensor tensor, bool is_constant, std::optional<std::size_t> writer = {}) {
        check_shape(tensor.shape);
        const bool is_quantized = tensor.type != types::boolean && element_size(tensor.type) <= Bytes{1};
        const Bytes element =
            precision_ && (is_real(tensor.type) || is_quantized) ? size_of(*precision_) : element_size(tensor.type);
        storages_.push_back({element, writer, element * tensor.count()});
        values_[name] = {std::move(tensor), storages_.size() - 1, is_constant, is_quantized};
    }

    void add(const OnnxNode& node, std::int64_t opset) {
        std::vector<const NamedValue*> inputs;
        std::vector<const Tensor*> tensors;
        for (const std::string& name : node.inputs) {
            if (!name.empty()) inputs.push_back(&value_named(name));
            tensors.push_back(name.empty() ? nullptr : &inputs.back()->tensor);
        }
        const Operator& op = known_operators().at(node.op);
        Outcome outcome = op.rule({node, opset, tensors});
        outcome.outputs.resize(std::min(outcome.outputs.size(), node.outputs.size()));
        const auto is_constant = [](const NamedValue* value) { return value->is_constant; };
        const bool is_folded = op.role == Role::constant || std::all_of(inputs.begin(), inputs.end(), is_constant);
        const bool is_view =
            op.role == Role::view || (starts_with(node.op, "Cast") && tensors[0]->type == outcome.outputs[0].type);
        std::optional<std::size_t> layer;
        if (!is_folded && !is_view) layer = add_work(node, op, inputs, outcome);
        for (std::size_t i = 0; i < outcome.outputs.size(); ++i) {
            Tensor& output = outcome.outputs[i];
            if (!is_view) {
                define(node.outputs[i], std::move(output), is_folded, layer);
                if (is_folded && op.role == Role::other && !inputs.empty() && inputs[0]->is_quantized)
                    store_like(*inputs[0], values_.at(node.outputs[i]));
                continue;
            }
            check_shape(output.shape);
            NamedValue view = *inputs[0];
            view.tensor = std::move(output);
            values_[node.outputs[i]] = std::move(view);
        }
    }

    void keep(const std::string& name) { keep(storages_[value_named(name).storage]); }

private:
    const NamedValue& value_named(const std::string& name) const {
        const auto found = values_.find(name);
        if (found != values_.end()) return found->second;
        throw InputError{"needs " + quote(name) + ", which nothing before it gives; export the network again"};
    }

    /// A runtime rearranges quantised weights as they are stored.
    void store_like(const NamedValue& source, NamedValue& value) {
        Storage& storage = storages_[value.storage];
        storage.element = storages_[source.storage].element;
        storage.size = storage.element * value.tensor.count();
        value.is_quantized = true;
    }

    void keep(Storage& storage) {
        if (storage.writer && !std::exchange(storage.is_kept, true))
            layers[*storage.writer].demand.outputs += storage.size;
    }

    /// The layer that can do the work on results that it still holds.
    std::optional<std::size_t> host_of(const Operator& op, const std::vector<const NamedValue*>& inputs,
                                       const Tensor& output) const {
        const NamedValue* latest = *std::max_element(inputs.begin(), inputs.end(), [&](const auto* a, const auto* b) {
            return storages_[a->storage].writer < storages_[b->storage].writer;
        });
        const std::optional<std::size_t> writer = storages_[latest->storage].writer;
        if (!writer || op.role == Role::quantize) return writer;
        const Role leading = open_[*writer].role;
        const bool is_by_element = op.role == Role::activation || op.role == Role::element_wise;
        const bool joins = leading == Role::reduction
                               ? is_by_element || op.role == Role::reduction
                               : latest->tensor.count() == output.count() && is_by_element && leading != Role::other &&
                                     (leading != Role::product || op.role == Role::activation);
        return joins ? writer : std::nullopt;
    }

    Precision precision_of(const Operator& op, const std::vector<const NamedValue*>& inputs) const {
        if (precision_) return *precision_;
        const auto first = std::find_if(inputs.begin(), inputs.end(), [](const NamedValue* value) {
            return value->is_quantized || is_real(value->tensor.type);
        });
        const auto quantized =
            std::count_if(inputs.begin(), inputs.end(), [](const NamedValue* value) { return value->is_quantized; });
        if (first == inputs.end()) return Precision::fp32;
        // A product with only one quantised operand is computed in reals.
        if (op.role == Role::quantize || ((*first)->is_quantized && (op.role != Role::product || quantized > 1)))
            return Precision::int8;
        return element_size((*first)->tensor.type) <= Bytes{2} ? Precision::fp16 : Precision::fp32;
    }

    std::size_t open_layer(const OnnxNode& node, const Operator& op, const std::vector<const NamedValue*>& inputs) {
        const std::string stem = as_key(node.name.empty() ? fmt::format("{}_{}", node.op, layers.size()) : node.name);
        std::string name = stem;
        for (std::size_t number = layers.size(); !names_.insert(name).second; ++number)
            name = fmt::format("{}_{}", stem, number);
        layers.push_back({name, {}});
        layers.back().demand.precision = precision_of(op, inputs);
        open_.push_back({op.role, op.role == Role::product});
        return layers.size() - 1;
    }

    /// `most` is how many elements of one input it can need.
    void read(std::size_t layer, const NamedValue& value, double most) {
        Storage& storage = storages_[value.storage];
        if (storage.writer == layer || !open_[layer].read.insert(value.storage).second) return;
        const Bytes bytes = std::min(storage.size, most * storage.element);
        keep(storage);
        if (storage.writer) return layers[layer].demand.sources.push_back({*storage.writer, bytes});
        layers[layer].demand.weights += bytes;
        if (!value.is_constant) layers[layer].demand.network_inputs += bytes;
    }

    std::size_t add_work(const OnnxNode& node, const Operator& op, const std::vector<const NamedValue*>& inputs,
                         const Outcome& outcome) {
        const Tensor& output = outcome.outputs.at(0);
        const std::optional<std::size_t> host = host_of(op, inputs, output);
        // A cast to reals is work on reals, whatever it reads.
        const NamedValue cast{output};
        const bool makes_reals = starts_with(node.op, "Cast") && is_real(output.type) && inputs[0]->is_quantized;
        const std::size_t layer = host ? *host : open_layer(node, op, makes_reals ? std::vector{&cast} : inputs);
        const auto variables =
            std::count_if(inputs.begin(), inputs.end(), [](const NamedValue* value) { return !value->is_constant; });
        const bool is_scale =
            node.op == "BatchNormalization" || (variables == 1 && (node.op == "Mul" || node.op == "Add"));
        if (host && (op.role == Role::quantize || (is_scale && open_[layer].is_linear))) return layer;
        open_[layer].is_linear = open_[layer].is_linear && !host;
        LayerDemand& demand = layers[layer].demand;
        if (std::count(demand.operators.begin(), demand.operators.end(), node.op) == 0)
            demand.operators.push_back(node.op);
        if (!host) demand.products = outcome.products;
        double elements = 0;
        for (const Tensor& each : outcome.outputs) elements += each.count();
        demand.operations += op.cost * outcome.steps.value_or(elements);
        const bool picks = starts_with(node.op, "Gather") || node.op == "Slice";
        for (const NamedValue* input : inputs) read(layer, *input, picks ? elements : input->tensor.count());
        return layer;
    }

    std::optional<Precision> precision_;
    std::vector<Storage> storages_;
    std::unordered_map<std::string, NamedValue> values_;
    /// Parallel to `layers`.
    std::vector<OpenLayer> open_;
    std::unordered_set<std::string> names_;
};

}  // namespace

std::string as_key(const std::string& name) {
    std::string key;
    for (const char letter : name.substr(name.size() - std::min(name.size(), longest_name))) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
            key += letter;
        } else if (!key.empty() && key.back() != '_') {
            key += '_';
        }
    }
    return key.empty() || std::isdigit(key.front()) != 0 ? "n" + key : key;
}

std::vector<Layer> find_layers(const OnnxGraph& graph, const std::vector<Shape>& inputs,
                               std::optional<Precision> precision, const Place& file) {
    const std::vector<const OnnxNode*> nodes = needed_nodes(graph);
    refuse_unknown(nodes, file);
    Fusion fusion{precision};
    const auto about = [&](const char* kind, const std::string& name, const auto& step) {
        try {
            step();
        } catch (const InputError& error) {
            throw InputError{file, fmt::format("the {} {} {}", kind, quote(name), error.what())};
        } catch (const std::out_of_range&) {
            throw InputError{
                file,
                fmt::format("the {} {} has attributes or indices that do not fit its inputs; export the network again",
                            kind, quote(name))};
        }
    };
    for (const auto& each : graph.constants)
        about("constant", each.first, [&] { fusion.define(each.first, each.second, true); });
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const OnnxInput& input = graph.inputs[i];
        about("input", input.name, [&] { fusion.define(input.name, {input.tensor.type, inputs[i]}, false); });
    }
    for (const OnnxNode* node : nodes)
        about(node->op.c_str(), label_of(*node), [&] { fusion.add(*node, graph.opset); });
    for (const std::string& name : graph.outputs) about("output", name, [&] { fusion.keep(name); });
    if (fusion.layers.empty())
        throw InputError{file, "its outputs are constants or views of its inputs, so it has nothing to run"};
    return std::move(fusion.layers);
}

}  // namespace soctwin::networks
