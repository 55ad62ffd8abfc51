// Pascal VOC: an XML file for each picture, whose boxes give their first and last pixels, counted from 1.
#include <iterator>
#include <pugixml.hpp>

#include "detect/labels/formats.hpp"

namespace chaoscrypt::detect {
namespace {

double numberIn(const pugi::xml_node& parent, const char* name) {
  return at(std::string("<") + name + ">", [&] { return numberFrom(parent.child(name).text().get()); });
}

/// An <object> or a <part> of one, such as a head.
void addLabel(const pugi::xml_node& object, Entry& entry) {
  const auto boxes = object.children("bndbox");
  if (boxes.begin() == boxes.end())
    throw Error(ErrorCode::BadArgument, "it has no <bndbox>. Export outlines as boxes.");
  for (const pugi::xml_node& box : boxes) {
    // Tools that count from 0 write a 0, which is not outside the picture.
    const auto before = [&](const char* name) {
      const double first = numberIn(box, name);
      return first < 0 ? first : std::max(0.0, first - 1);
    };
    entry.labels.push_back({before("xmin"),
                            before("ymin"),
                            numberIn(box, "xmax"),
                            numberIn(box, "ymax"),
                            {{}, object.child("name").text().get(), {}}});
    if (const pugi::xml_node turn = object.select_node("attributes/attribute[name='rotation']").node())
      entry.labels.back().turn(numberIn(turn, "value"));
  }
}

}  // namespace

void readVoc(ByteSpan xml, Entry& entry) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(xml.data, xml.size, pugi::parse_default | pugi::parse_trim_pcdata);
  if (!result) {
    throw Error(ErrorCode::BadArgument, "is not valid XML, near byte " + std::to_string(result.offset) +
                                            ": " + result.description() + ".");
  }
  const pugi::xml_node root = document.child("annotation");
  if (root.empty() || std::distance(document.begin(), document.end()) > 1)
    throw Error(ErrorCode::BadArgument, "is not Pascal VOC, which is one <annotation>.");
  entry.otherFile = root.child("filename").text().get();
  if (const pugi::xml_node size = root.child("size")) {
    entry.width = sideFrom(numberIn(size, "width"));
    entry.height = sideFrom(numberIn(size, "height"));
  }
  std::size_t count = 0;
  for (const pugi::xpath_node& object : root.select_nodes(".//object | .//object/part"))
    at("object " + std::to_string(++count), [&] { addLabel(object.node(), entry); });
}

}  // namespace chaoscrypt::detect
