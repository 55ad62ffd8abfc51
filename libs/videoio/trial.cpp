#include "videoio/trial.hpp"

#include <algorithm>
#include <array>
#include <climits>

#include "files/draft_file.hpp"
#include "videoio/decoder.hpp"

namespace chaoscrypt::videoio {
namespace {

constexpr int kPacketsOfEach = 8;

/// The fields that decide how a track is shown, and their names for a person.
constexpr std::array<std::pair<const char*, const char*>, 5> kShowing{
    {{"display-matrix", "turn"},
     {kCropField, "crop"},
     {"spherical", "projection"},
     {"stereo", "stereo layout"},
     {"dolby-vision", "Dolby Vision record"}}};

bool lacksFormat(const Fields& track) {
  const std::string kind = textOf(track, "kind");
  return (kind == "video" && track.count("width") == 0) ||
         (kind == "audio" && track.count("sample-rate") == 0);
}

bool isData(const Fields& track) {
  const std::string kind = textOf(track, "kind");
  return kind != "video" && kind != "audio" && kind != "subtitle" && kind != "attachment";
}

bool isSameKind(const Fields& a, const Fields& b) {
  return textOf(a, "kind") == textOf(b, "kind") && textOf(a, "codec") == textOf(b, "codec") &&
         isCover(a) == isCover(b);
}

struct Copy {
  std::vector<Fields> tracks;
  Fields description;
  std::map<std::size_t, std::vector<Bytes>> packets;
};

/// Empty where the container refuses the tracks.
Copy copyIn(const Contents& contents, const std::vector<Packet>& packets) try {
  const DraftFile file("the trial");
  const std::string path = "/proc/self/fd/" + std::to_string(file.descriptor());
  Muxer muxer("file:" + path, file.name(), contents);
  for (const Packet& packet : packets) muxer.write(packet, 0);
  muxer.finish();
  SourceOptions options{[] { return false; }, INT_MAX};
  options.packetsOnly = true;
  Demuxer written(path, options);
  Copy copy;
  while (std::optional<Packet> packet = written.read())
    copy.packets[packet->track].push_back(std::move(packet->data));
  copy.tracks = written.tracks();
  copy.description = written.container();
  return copy;
} catch (const FileError&) {
  return {};
}

}  // namespace

void Specimen::describe(const std::vector<Fields>& tracks, const Fields& description) {
  if (tracks_.empty()) description_ = description;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    if (i == tracks_.size()) tracks_.emplace_back(tracks[i]);
    if (lacksFormat(tracks_[i]) || (counts_.count(i) == 0 && isData(tracks_[i]))) tracks_[i] = tracks[i];
  }
}

void Specimen::add(const Packet& packet) {
  if (packet.data.empty() || counts_[packet.track] == kPacketsOfEach) return;
  ++counts_[packet.track];
  packets_.push_back(packet);
}

void Specimen::leaveOut(std::size_t track) {
  counts_.erase(track);
  tracks_.at(track).clear();
}

std::vector<Fields> Specimen::tracks() const {
  std::vector<Fields> tracks = tracks_;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    if (counts_.count(i) == 0 || !lacksFormat(tracks[i])) continue;
    try {
      Decoder decoder(tracks[i]);
      for (const Packet& packet : packets_) {
        if (packet.track == i) decoder.decode(&packet);
      }
      decoder.complete(tracks[i]);
    } catch (const FileError&) {
      continue;  // The trial will tell that it has no place.
    }
  }
  return tracks;
}

std::vector<Specimen::Loss> Specimen::lossesIn(const std::string& container, bool exactly) const {
  const std::vector<Fields> own = tracks();
  Copy copy = copyIn({container, own, description_}, packets_);
  std::vector<Loss> losses;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const bool attached = textOf(own[i], "kind") == "attachment" && own[i].count("extradata") > 0;
    if (counts_.count(i) == 0 && !attached) continue;
    const auto same = std::find_if(copy.tracks.begin(), copy.tracks.end(), [&](const Fields& track) {
      return isSameKind(track, own[i]) && (attached || copy.packets.count(&track - copy.tracks.data()) > 0);
    });
    std::vector<Bytes> packets;
    for (const Packet& packet : packets_) {
      if (packet.track == i) packets.push_back(packet.data);
    }
    if (same == copy.tracks.end() || (exactly && copy.packets[same - copy.tracks.begin()] != packets)) {
      losses.push_back({trackName(i, own[i]), isData(own[i])});
      continue;
    }
    for (const auto& [field, name] : kShowing) {
      if (own[i].count(field) > same->count(field))
        losses.push_back({std::string("the ") + name + " of " + trackName(i, own[i])});
    }
    same->clear();
  }
  if (description_.count("chapter:0") > copy.description.count("chapter:0"))
    losses.push_back({"its chapters"});
  return losses;
}

std::string Specimen::extensionThatHolds(bool withData) const {
  for (const char* extension : {".mp4", ".mkv", ".mov", ".ts", ".mts", ".nut"}) {
    const std::vector<Loss> losses = lossesIn(containerFor(std::string("name") + extension));
    if (std::all_of(losses.begin(), losses.end(), [=](const Loss& loss) { return loss.isData && !withData; }))
      return extension;
  }
  return "";
}

}  // namespace chaoscrypt::videoio
