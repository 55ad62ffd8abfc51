#include "credits/public_fields.hpp"

#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "imageio/metadata/blocks.hpp"
#include "imageio/metadata/iptc.hpp"
#include "imageio/metadata/tiff_directory.hpp"

namespace chaoscrypt::credits {
namespace {

using namespace imageio;

constexpr const char* kDublinCore = "http://purl.org/dc/elements/1.1/";
constexpr const char* kPhotoshop = "http://ns.adobe.com/photoshop/1.0/";

/// One field, under the names that each kind of block has for it, or 0.
struct Field {
  bool PublicFields::*wanted;
  std::uint16_t exif;
  std::string_view keyword;  ///< Of a PNG's text.
  std::uint8_t iptc;         ///< In record 2.
  const char* xmpSpace;
  const char* xmp;  ///< With its usual prefix.
};
constexpr std::array<Field, 5> kFields{{
    {&PublicFields::credit, 315, "Author", 80, kDublinCore, "dc:creator"},
    {&PublicFields::credit, 33432, "Copyright", 116, kDublinCore, "dc:rights"},
    {&PublicFields::credit, 0, "", 110, kPhotoshop, "photoshop:Credit"},
    {&PublicFields::credit, 0, "", 115, kPhotoshop, "photoshop:Source"},
    {&PublicFields::caption, 270, "Description", 120, kDublinCore, "dc:description"},
}};

Bytes publicExif(const Attachments& metadata, const std::vector<Field>& fields) {
  TiffFields all = readTiffDirectory(exifOf(metadata)).fields;
  TiffDirectory kept;
  for (const Field& field : fields) {
    if (field.exif == 0) continue;
    // A camera leaves its field blank. Only a copyright has a second part, after its terminator.
    std::string_view text = ByteSpan(all[field.exif].value).text();
    text = text.substr(0, text.find('\0'));
    for (const auto& [keyword, other] : textsOf(metadata))
      text = text.empty() && keyword == field.keyword ? other : text;
    if (text.find_first_not_of(' ') == std::string_view::npos) continue;
    TiffField& copy = kept.fields[field.exif] = {TiffType::Ascii, {text.begin(), text.end()}};
    copy.value.push_back(0);
  }
  return kept.fields.empty() ? Bytes() : encodeTiffBlock(kept);
}

Bytes publicIptc(const Attachments& metadata, const std::vector<Field>& fields) {
  constexpr int kEncoding = 90;
  Bytes kept;
  bool found = false;
  for (const IptcRecord& record : splitIptcRecords(iptcRecordsOf(metadata))) {
    const bool wanted =
        record.record == 2 && std::any_of(fields.begin(), fields.end(),
                                          [&](const Field& field) { return field.iptc == record.number; });
    found = found || wanted;
    if (wanted || (record.record == 1 && record.number == kEncoding) ||
        (record.record == 2 && record.number == 0))
      kept.insert(kept.end(), record.whole.begin(), record.whole.end());
  }
  return found ? iptcResource(kept) : Bytes();
}

/// Whether `name`, where it stands, is the field's. A writer may choose its own prefix.
bool names(std::string_view name, pugi::xml_node node, const Field& field) {
  const std::string_view wanted = std::strchr(field.xmp, ':');
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos || name.substr(colon) != wanted) return false;
  const std::string declaration = "xmlns:" + std::string(name.substr(0, colon));
  while (!node.empty() && node.attribute(declaration.c_str()).empty()) node = node.parent();
  return std::string_view(node.attribute(declaration.c_str()).value()) == field.xmpSpace;
}

/// Copies a text, or a list of texts with their languages, and nothing else that may hang on them.
void copyTexts(pugi::xml_node from, pugi::xml_node to) {
  const pugi::xpath_node_set items = from.select_nodes("*/*[local-name()='li']");
  if (items.empty()) {
    to.text() = from.text().get();
    return;
  }
  const std::string_view kind = items.first().parent().name();
  pugi::xml_node list = to.append_child(kind.substr(kind.find(':') + 1) == "Alt" ? "rdf:Alt" : "rdf:Seq");
  for (const pugi::xpath_node& item : items) {
    pugi::xml_node copy = list.append_child("rdf:li");
    copy.append_copy(item.node().attribute("xml:lang"));
    copy.text() = item.node().text().get();
  }
}

Bytes publicXmp(const Attachments& metadata, const std::vector<Field>& fields) {
  const ByteSpan packet = blockOf(metadata, kXmp);
  pugi::xml_document all;
  all.load_buffer(packet.data, packet.size);
  pugi::xml_document kept;
  kept.load_string(
      R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
      R"(<rdf:Description rdf:about=""/></rdf:RDF></x:xmpmeta>)");
  pugi::xml_node to = kept.first_child().first_child().first_child();
  to.append_attribute("xmlns:dc") = kDublinCore;
  to.append_attribute("xmlns:photoshop") = kPhotoshop;
  // Deeper descriptions are those of other pictures, which went into this one.
  for (const pugi::xpath_node& found : all.select_nodes("(/* | /*/*)[local-name()='RDF']/*")) {
    const pugi::xml_node from = found.node();
    for (const Field& field : fields) {
      for (const pugi::xml_attribute attribute : from.attributes()) {
        if (names(attribute.name(), from, field)) to.append_child(field.xmp).text() = attribute.value();
      }
      for (const pugi::xml_node child : from.children()) {
        if (names(child.name(), child, field)) copyTexts(child, to.append_child(field.xmp));
      }
    }
  }
  if (to.first_child().empty()) return {};
  std::ostringstream stream;
  kept.save(stream, "", pugi::format_raw | pugi::format_no_declaration);
  const std::string text = stream.str();
  return {text.begin(), text.end()};
}

}  // namespace

Attachments publicPart(const Attachments& metadata, const PublicFields& fields) {
  std::vector<Field> wanted;
  std::copy_if(kFields.begin(), kFields.end(), std::back_inserter(wanted),
               [&](const Field& field) { return fields.*field.wanted; });
  Attachments kept;
  if (fields.resolution) setBlock(kept, kResolution, blockOf(metadata, kResolution));
  if (wanted.empty()) return kept;
  setBlock(kept, kExif, publicExif(metadata, wanted));
  setBlock(kept, kIptc, publicIptc(metadata, wanted));
  setBlock(kept, kXmp, publicXmp(metadata, wanted));
  return kept;
}

}  // namespace chaoscrypt::credits
