// Takes the weights from an ONNX file, by following its graph back from the outputs along kSteps.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <protozero/pbf_reader.hpp>

#include "detect/faces/network.hpp"
#include "files/descriptor.hpp"

namespace chaoscrypt::detect {
namespace {

using protozero::pbf_reader;
using protozero::tag_and_type;
using Numbers = std::vector<std::int64_t>;

// The field numbers are those of onnx.proto.
constexpr auto kBlock = protozero::pbf_wire_type::length_delimited;
constexpr auto kNumber = protozero::pbf_wire_type::varint;

struct OtherNetwork {};

void require(bool holds) {
  if (!holds) throw OtherNetwork();
}

/// A list of numbers may be stored packed, or one by one.
void append(pbf_reader& message, Numbers& numbers) {
  if (message.wire_type() == kNumber) return numbers.push_back(message.get_int64());
  require(message.wire_type() == kBlock);
  for (const std::int64_t number : message.get_packed_int64()) numbers.push_back(number);
}

struct Node {
  std::string kind;
  std::vector<std::string> inputs;
  std::map<std::string, Numbers> numbers;
  std::map<std::string, std::string> words;

  bool has(const std::string& attribute, const Numbers& wanted, const Numbers& otherwise) const {
    const auto found = numbers.find(attribute);
    return (found != numbers.end() ? found->second : otherwise) == wanted;
  }
  const std::string& input(std::size_t index) const {
    require(index < inputs.size());
    return inputs[index];
  }
};

struct Tensor {
  Numbers shape;
  std::int64_t type = 0;
  std::string bytes;
};

class Graph {
 public:
  explicit Graph(ByteSpan file) {
    pbf_reader model(reinterpret_cast<const char*>(file.data), file.size);
    while (model.next(7, kBlock)) {
      for (pbf_reader graph = model.get_message(); graph.next();) {
        if (graph.tag_and_type() == tag_and_type(1, kBlock)) {
          addNode(graph.get_message());
        } else if (graph.tag_and_type() == tag_and_type(5, kBlock)) {
          addTensor(graph.get_message());
        } else {
          graph.skip();
        }
      }
    }
  }

  /// The node that makes `value`, which then names that node's first input.
  const Node& stepBack(std::string& value, const char* kind) const {
    const auto found = nodes_.find(value);
    require(found != nodes_.end() && found->second.kind == kind);
    value = found->second.input(0);
    return found->second;
  }
  bool isComputed(const std::string& value) const { return nodes_.count(value) != 0; }

  /// Steps back over a convolution, and adds its outputs to `to`.
  void takeConvolution(std::string& value, const Numbers& shape, int groups, int stride,
                       Convolution& to) const {
    const Node& node = stepBack(value, "Conv");
    require(node.has("group", {groups}, {1}) && node.has("strides", {stride, stride}, {1, 1}) &&
            node.has("pads", Numbers(4, shape.back() / 2), Numbers(4, 0)) &&
            node.has("dilations", {1, 1}, {1, 1}));
    takeFloats(node.input(1), shape, to.weights);
    takeFloats(node.input(2), {shape.front()}, to.bias);
  }

 private:
  void takeFloats(const std::string& name, const Numbers& shape, std::vector<float>& to) const {
    const auto found = tensors_.find(name);
    std::size_t count = 1;
    for (const std::int64_t side : shape) count *= side;
    require(found != tensors_.end() && found->second.shape == shape && found->second.type == 1 &&
            found->second.bytes.size() == count * sizeof(float));
    to.resize(to.size() + count);
    std::memcpy(&to[to.size() - count], found->second.bytes.data(), count * sizeof(float));
    // With other numbers than these, every score would be NaN and no face would be found.
    require(std::all_of(to.begin(), to.end(), [](float value) { return std::abs(value) < 1e4F; }));
  }

  static void addAttribute(pbf_reader message, Node& node) {
    std::string name;
    std::string word;
    Numbers numbers;
    while (message.next()) {
      if (message.tag_and_type() == tag_and_type(1, kBlock)) {
        name = message.get_string();
      } else if (message.tag_and_type() == tag_and_type(4, kBlock)) {
        word = message.get_string();
      } else if (message.tag() == 3 || message.tag() == 8) {
        append(message, numbers);
      } else {
        message.skip();
      }
    }
    node.numbers[name] = numbers;
    node.words[name] = word;
  }

  void addNode(pbf_reader message) {
    Node node;
    std::string output;
    while (message.next()) {
      switch (message.tag_and_type()) {
        case tag_and_type(1, kBlock):
          node.inputs.push_back(message.get_string());
          break;
        case tag_and_type(2, kBlock):
          output = message.get_string();
          break;
        case tag_and_type(4, kBlock):
          node.kind = message.get_string();
          break;
        case tag_and_type(5, kBlock):
          addAttribute(message.get_message(), node);
          break;
        default:
          message.skip();
      }
    }
    nodes_[output] = std::move(node);
  }

  void addTensor(pbf_reader message) {
    Tensor tensor;
    std::string name;
    while (message.next()) {
      switch (message.tag_and_type()) {
        case tag_and_type(1, kBlock):
        case tag_and_type(1, kNumber):
          append(message, tensor.shape);
          break;
        case tag_and_type(2, kNumber):
          tensor.type = message.get_int64();
          break;
        case tag_and_type(8, kBlock):
          name = message.get_string();
          break;
        case tag_and_type(4, kBlock):  // Packed floats have the same bytes as raw data.
        case tag_and_type(9, kBlock):
          tensor.bytes += message.get_string();
          break;
        default:
          message.skip();
      }
    }
    tensors_[name] = std::move(tensor);
  }

  std::map<std::string, Node> nodes_;  ///< By their outputs.
  std::map<std::string, Tensor> tensors_;
};

class Reader {
 public:
  explicit Reader(ByteSpan model) : graph_(model) {
    for (int index = static_cast<int>(kSteps.size()) - 1; index >= 0; --index) {
      if (index >= kFirstHead) {
        takeHead(index, "cls_", 1);
        takeHead(index, "obj_", 1);
        takeHead(index, "bbox_", 4);
      } else {
        takeStep(index, beforeRelu(index), kSteps[index].outputs);
      }
    }
    std::string value = beforeRelu(kStem);
    graph_.takeConvolution(value, {kStemChannels, 3, 3, 3}, 1, 2, weights.stem);
    require(!graph_.isComputed(value));
  }

  Weights weights;

 private:
  std::string beforeRelu(int index) const {
    std::string value = outputs_.at(index);
    graph_.stepBack(value, "Relu");
    return value;
  }

  void noteOutput(int index, const std::string& value) {
    require(outputs_.emplace(index, value).first->second == value);
  }

  /// The file has three branches for what is one step here.
  void takeHead(int index, const char* prefix, int channels) {
    std::string value = prefix + std::to_string(kSteps[index].stride);
    if (channels == 1) graph_.stepBack(value, "Sigmoid");
    graph_.stepBack(value, "Reshape");
    require(graph_.stepBack(value, "Transpose").has("perm", {0, 2, 3, 1}, {}));
    takeStep(index, value, channels);
  }

  void takeStep(int index, std::string value, int outputs) {
    const Step& step = kSteps[index];
    graph_.takeConvolution(value, {outputs, 1, 3, 3}, outputs, 1, weights.steps[index].depthwise);
    graph_.takeConvolution(value, {outputs, step.inputs, 1, 1}, 1, 1, weights.steps[index].pointwise);
    if (step.pools) {
      const Node& pool = graph_.stepBack(value, "MaxPool");
      require(pool.has("kernel_shape", {2, 2}, {}) && pool.has("strides", {2, 2}, {}) &&
              pool.has("pads", Numbers(4, 0), Numbers(4, 0)));
    }
    if (step.coarser != kNoStep) {
      std::string coarser = graph_.stepBack(value, "Add").input(1);
      const auto& words = graph_.stepBack(coarser, "Resize").words;
      require(words.count("mode") == 0 || words.at("mode") == "nearest");
      noteOutput(step.coarser, coarser);
    }
    noteOutput(step.source, value);
  }

  Graph graph_;
  std::map<int, std::string> outputs_;  ///< The graph's name for what each step gives.
};

}  // namespace

Weights readWeights(ByteSpan model, const std::string& name) {
  const std::string remedy = " `chaoscrypt get-model` downloads the usual one.";
  try {
    return Reader(model).weights;
  } catch (const protozero::exception&) {
    throw FileError(name, "is not a YuNet model: it is damaged, or is no ONNX file." + remedy);
  } catch (const OtherNetwork&) {
    throw FileError(name, "is not a YuNet model with the layers of March 2023." + remedy);
  }
}

}  // namespace chaoscrypt::detect
