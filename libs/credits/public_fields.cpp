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

/// By their usual prefixes.
constexpr std::array<std::pair<std::string_view, const char*>, 6> kXmpSpaces{{
    {"dc", "http://purl.org/dc/elements/1.1/"},
    {"photoshop", "http://ns.adobe.com/photoshop/1.0/"},
    {"exif", "http://ns.adobe.com/exif/1.0/"},
    {"xmpRights", "http://ns.adobe.com/xap/1.0/rights/"},
    {"Iptc4xmpCore", "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"},
    {"GPano", "http://ns.google.com/photos/1.0/panorama/"},
}};

constexpr std::uint16_t kDateTaken = 36867;  // In EXIF's own directory, as are the tags above it.

/// One field, under the names that each kind of block has for it, or 0.
struct Field {
  const char* choice;
  std::string_view xmp;   ///< With its usual prefix.
  std::uint8_t iptc = 0;  ///< In record 2.
  std::uint16_t exif = 0;
  std::string_view keyword{};  ///< Of a PNG's text.
};
/// The time's zone and the compass heading would tell of the place, and are not among them.
constexpr std::array<Field, 31> kFields{{
    {"credit", "dc:creator", 80, 315, "Author"},
    {"credit", "dc:rights", 116, 33432, "Copyright"},
    {"credit", "photoshop:Credit", 110},
    {"credit", "photoshop:Source", 115},
    {"caption", "dc:description", 120, 270, "Description"},
    {"headline", "photoshop:Headline", 105},
    {"date", "photoshop:DateCreated", 55},
    {"date", "exif:DateTimeOriginal", 60, kDateTaken},
    {"keywords", "dc:subject", 25},
    {"rights", "dc:rights", 116, 33432, "Copyright"},
    {"rights", "xmpRights:Marked"},
    {"rights", "xmpRights:UsageTerms"},
    {"rights", "xmpRights:WebStatement"},
    {"alt-text", "Iptc4xmpCore:AltTextAccessibility"},
    {"alt-text", "Iptc4xmpCore:ExtDescrAccessibility"},
    {"panorama", "GPano:ProjectionType"},
    {"panorama", "GPano:UsePanoramaViewer"},
    {"panorama", "GPano:CroppedAreaImageWidthPixels"},
    {"panorama", "GPano:CroppedAreaImageHeightPixels"},
    {"panorama", "GPano:CroppedAreaLeftPixels"},
    {"panorama", "GPano:CroppedAreaTopPixels"},
    {"panorama", "GPano:FullPanoWidthPixels"},
    {"panorama", "GPano:FullPanoHeightPixels"},
    {"panorama", "GPano:PosePitchDegrees"},
    {"panorama", "GPano:PoseRollDegrees"},
    {"panorama", "GPano:InitialViewHeadingDegrees"},
    {"panorama", "GPano:InitialViewPitchDegrees"},
    {"panorama", "GPano:InitialViewRollDegrees"},
    {"panorama", "GPano:InitialHorizontalFOVDegrees"},
    {"panorama", "GPano:InitialVerticalFOVDegrees"},
    {"panorama", "GPano:InitialCameraDolly"},
}};

std::string prefixOf(std::string_view name) {
  return std::string(name.substr(0, name.find(':')));
}

const char* spaceOf(const Field& field) {
  return std::find_if(kXmpSpaces.begin(), kXmpSpaces.end(),
                      [&](const auto& space) { return space.first == prefixOf(field.xmp); })
      ->second;
}

Bytes publicExif(const Attachments& metadata, const std::vector<Field>& fields) {
  TiffDirectory all = readTiffDirectory(exifOf(metadata));
  TiffDirectory kept;
  for (const Field& field : fields) {
    if (field.exif == 0) continue;
    const auto place = field.exif < kDateTaken ? &TiffDirectory::fields : &TiffDirectory::exif;
    // A camera leaves its field blank. Only a copyright has a second part, after its terminator.
    std::string_view text = ByteSpan((all.*place)[field.exif].value).text();
    text = text.substr(0, text.find('\0'));
    for (const auto& [keyword, other] : textsOf(metadata))
      text = text.empty() && !keyword.empty() && keyword == field.keyword ? other : text;
    if (text.find_first_not_of(' ') == std::string_view::npos) continue;
    TiffField& copy = (kept.*place)[field.exif] = {TiffType::Ascii, {text.begin(), text.end()}};
    copy.value.push_back(0);
  }
  return kept.fields.empty() && kept.exif.empty() ? Bytes() : encodeTiffBlock(kept);
}

Bytes publicIptc(const Attachments& metadata, const std::vector<Field>& fields) {
  constexpr int kEncoding = 90;
  Bytes kept;
  bool found = false;
  for (const IptcRecord& record : splitIptcRecords(iptcRecordsOf(metadata))) {
    const bool wanted = record.record == 2 && record.number != 0 &&
                        std::any_of(fields.begin(), fields.end(),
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
  const std::string_view wanted = field.xmp.substr(field.xmp.find(':'));
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos || name.substr(colon) != wanted) return false;
  const std::string declaration = "xmlns:" + prefixOf(name);
  while (!node.empty() && node.attribute(declaration.c_str()).empty()) node = node.parent();
  return std::string_view(node.attribute(declaration.c_str()).value()) == spaceOf(field);
}

/// Copies a text, or a list of texts with their languages, and nothing else that may hang on them.
void copyTexts(pugi::xml_node from, pugi::xml_node to) {
  const pugi::xpath_node_set items = from.select_nodes("*/*[local-name()='li']");
  if (items.empty()) {
    to.text() = from.text().get();
    return;
  }
  std::string_view kind = items.first().parent().name();
  kind.remove_prefix(kind.find(':') + 1);
  pugi::xml_node list = to.append_child(kind == "Alt" ? "rdf:Alt" : kind == "Bag" ? "rdf:Bag" : "rdf:Seq");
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
  const auto add = [&to](const Field& field) {
    const std::string declaration = "xmlns:" + prefixOf(field.xmp);
    if (to.attribute(declaration.c_str()).empty()) to.append_attribute(declaration.c_str()) = spaceOf(field);
    return to.append_child(std::string(field.xmp).c_str());
  };
  // Deeper descriptions are those of other pictures, which went into this one.
  for (const pugi::xpath_node& found : all.select_nodes("(/* | /*/*)[local-name()='RDF']/*")) {
    const pugi::xml_node from = found.node();
    for (const Field& field : fields) {
      for (const pugi::xml_attribute attribute : from.attributes()) {
        if (names(attribute.name(), from, field)) add(field).text() = attribute.value();
      }
      for (const pugi::xml_node child : from.children()) {
        if (names(child.name(), child, field)) copyTexts(child, add(field));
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

PublicFields publicFieldsNamed(std::string_view list) {
  PublicFields fields;
  while (!list.empty()) {
    const std::string name(takeUntil(list, ','));
    if (std::count(kPublicFieldNames.begin(), kPublicFieldNames.end(), name) == 0) {
      std::string message = "'" + name + "' is not a field that can show. Those are:";
      for (const char* other : kPublicFieldNames) message.append(" ").append(other).append(",");
      message.back() = '.';
      throw Error(ErrorCode::BadArgument, message);
    }
    fields.insert(name);
  }
  return fields;
}

Attachments publicPart(const Attachments& metadata, const PublicFields& fields) {
  std::vector<Field> wanted;
  std::set<std::string_view> taken;
  for (const Field& field : kFields) {
    if (fields.count(field.choice) > 0 && taken.insert(field.xmp).second) wanted.push_back(field);
  }
  Attachments kept;
  if (fields.count("resolution") > 0) setBlock(kept, kResolution, blockOf(metadata, kResolution));
  if (wanted.empty()) return kept;
  setBlock(kept, kExif, publicExif(metadata, wanted));
  setBlock(kept, kIptc, publicIptc(metadata, wanted));
  setBlock(kept, kXmp, publicXmp(metadata, wanted));
  return kept;
}

}  // namespace chaoscrypt::credits
