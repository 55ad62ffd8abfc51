#include "veiled/piece_output.hpp"

#include <algorithm>

#include "report.hpp"
#include "veiled/piece_reader.hpp"

namespace chaoscrypt::apps::video {
namespace {

/// Against faults of the disk and the muxer, and not against people.
std::size_t hashed(std::size_t before, const veiled_video::Run& run) {
  const std::hash<std::string_view> hash;
  return (before * 31 + hash(ByteSpan(run.sealed).text())) * 31 + hash(ByteSpan(run.shown).text());
}

std::size_t hashOfFile(const Destination& video, const std::optional<Destination>& sidecar) {
  Recording recording(video.file()->draftPath());
  if (sidecar) recording.sidecar = sidecar->file()->readBack();
  PieceReader reader(std::move(recording), {}, false);
  std::size_t hash = 0;
  while (const std::optional<Carried> carried = reader.next()) hash = hashed(hash, carried->run);
  return hash;
}

}  // namespace

std::string veiledContainer(const std::string& path) {
  std::string container = isStream(path) ? "mp4" : videoio::containerFor(path);
  if (container == "mp4" || container == "mov" || container == "matroska" || container == "mpegts")
    return container;
  throw Failure(Status::Usage,
                path + ": a veiled video is H.264. Give it a name in .mp4, or .mov, .mkv or .ts.");
}

bool wantsFragments(const Arguments& arguments, bool live) {
  return live || arguments.has("fragmented") || isStream(arguments.text("output"));
}

std::optional<std::int64_t> timeOption(const Arguments& arguments, const std::string& name) {
  if (!arguments.has(name)) return std::nullopt;
  const std::optional<std::int64_t> time = videoio::parseTime(arguments.text(name));
  if (time && *time <= veiled_video::kMaxTime && (*time > 0 || name == "from")) return time;
  throw Failure(Status::Usage,
                "--" + name + " takes a time such as 90, 90.5 or 1:30, not '" + arguments.text(name) + "'.");
}

PieceOutput::PieceOutput(const Arguments& arguments, const Outputs& outputs, Plan plan)
    : outputs_(outputs),
      plan_(std::move(plan)),
      withSidecar_(arguments.has("sidecar")),
      segmentLength_(timeOption(arguments, "segment")) {}

void PieceOutput::begin(std::int64_t time, bool key) {
  if (muxer_ && (!segmentLength_ || !key || time < nextSegment_)) return;
  if (muxer_) {
    commit();
    plan_.origin = time;
  }
  // A key frame that comes a hair early must not make the segment a GOP longer.
  nextSegment_ = time + segmentLength_.value_or(0) - videoio::kSecond / 50;
  const std::string name = outputs_.nameOf(++segments_);
  file_.emplace(outputs_, name, plan_.access, plan_.recording);
  if (withSidecar_) sidecar_.emplace(outputs_, sidecarOf(name), plan_.access, plan_.recording);
  muxer_.emplace(file_->url(), file_->name(), plan_.contents);
  veiledHash_.reset();
}

void PieceOutput::writeVeiled(std::vector<videoio::Packet> packets, ByteSpan sealed, int lengthBytes) {
  const auto isFrame = [](const videoio::Packet& packet) { return packet.track == 0; };
  const std::size_t frames = std::count_if(packets.begin(), packets.end(), isFrame);
  veiled_video::Run run;
  run.sealed.assign(sealed.begin(), sealed.end());
  if (sidecar_) sidecar_->write(sealed);
  for (videoio::Packet& packet : packets) {
    if (isFrame(packet)) {
      run.shown = veiled_video::extended(run.shown, {packet.data, lengthBytes});
      packet.data = veiled_video::withShare({packet.data, lengthBytes}, sidecar_ ? ByteSpan() : sealed,
                                            run.frames++, frames);
    }
    write(packet);
  }
  veiledHash_ = hashed(veiledHash_.value_or(0), run);
  if (plan_.contents.fragmented) muxer_->flush();
}

void PieceOutput::commit() {
  muxer_->finish();
  muxer_.reset();
  if (veiledHash_ && !plan_.recording && file_->file() != nullptr &&
      hashOfFile(*file_, sidecar_) != *veiledHash_)
    file_->file()->refuseReadBack();
  if (sidecar_) sidecar_->commit();
  file_->commit();
}

}  // namespace chaoscrypt::apps::video
