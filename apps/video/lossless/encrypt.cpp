// chaoscrypt-video encrypt, into lossless frames.
#include "commands.hpp"
#include "lossless/output.hpp"

namespace chaoscrypt::apps::video {
namespace {

void nameWhatIsDropped(const videoio::FrameReader& reader, bool avi) {
  const videoio::Demuxer& source = reader.source();
  const videoio::FrameReader::Findings& found = reader.findings();
  std::string dropped;
  const auto add = [&dropped](bool holds, const std::string& what) {
    if (holds) dropped += (dropped.empty() ? "" : "; ") + what;
  };
  const std::vector<videoio::Fields> tracks = source.tracks();
  for (std::size_t i = 0; i < tracks.size(); ++i)
    add(static_cast<int>(i) != source.mainTrack(), videoio::trackName(i, tracks[i]));
  add(found.depth > 8, "all but 8 of its " + std::to_string(found.depth) + " bits");
  add(found.alpha, "transparency");
  add(found.reshapedAt.has_value(), "its changes of size");
  add(avi && found.irregular, "its uneven timing, which .mkv keeps");
  add(avi && found.colourTags, "its colour tags, which .mkv keeps");
  const videoio::Fields container = source.container();
  add(container.count("chapter:0") > 0, "chapters");
  for (const char* tag : {"title", "comment", "creation_time", "location"})
    add(container.count(std::string("tag:") + tag) > 0, std::string("its ") + tag + " tag");
  if (!dropped.empty())
    say("warning: " + source.name() + ": a lossless video drops " + dropped +
        ". Keep the source, or use --veil, which keeps all.");
}

}  // namespace

void checkLossless(const Arguments& arguments) {
  losslessContainer(arguments.text("output"));
}

void encryptLossless(const Job& job, const FileKeys& keys) {
  LosslessOutput output(job.outputs, job.source, Access::Usual, job.source.isLive());
  videoio::FrameReader reader(job.source, videoio::Pixels::Bgr);
  job.coverage.start(reader);
  std::optional<Coverage::Covered> covered = job.coverage.next();
  FrameSealer sealer(keys, job.arguments.text("context"), covered->frame.width(), covered->frame.height());
  FrameRemarks widened{Report(job.arguments)};
  for (std::uint64_t frame = 0; covered; ++frame) {
    // The last frame says that it is, so the next is read first.
    std::optional<Coverage::Covered> following = job.coverage.next();
    const FrameSealer::Sealed sealed = sealer.seal(covered->frame.plane(0), covered->regions, !following);
    output.write(sealed.frame.view(), covered->frame);
    sealed.widened ? widened.add(frame, "too many regions for the footer; covered their bounding box")
                   : widened.flush();
    covered = std::move(following);
  }
  widened.flush();
  job.coverage.finish([&] {
    output.commit();
    nameWhatIsDropped(reader, output.isAvi());
  });
}

}  // namespace chaoscrypt::apps::video
