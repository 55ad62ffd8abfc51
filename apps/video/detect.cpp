// chaoscrypt-video detect.
#include <map>

#include "chaoscrypt/region_text.hpp"
#include "commands.hpp"

namespace chaoscrypt::apps::video {

void detectFaces(const Job& job) {
  Destination output(job.outputs, job.arguments.text("output"), Access::Usual);
  videoio::FrameReader reader(job.source, videoio::Pixels::Yuv);
  job.coverage.start(reader);
  std::map<std::uint64_t, std::vector<detect::FrameCover>> open;
  while (const std::optional<Coverage::Covered> covered = job.coverage.next()) {
    const std::uint64_t frame = job.coverage.frames() - 1;
    const Rect whole{0, 0, covered->frame.width(), covered->frame.height()};
    if (frame == 0) {
      output.write("# For --regions: FIRST[-LAST] X,Y,W,H, in any order. Frames count from 0, and have " +
                   sidesText(whole.width, whole.height) + " pixels.\n");
    }
    for (detect::Cover face : covered->faces) {
      face.rect = detect::intersection(face.rect, whole);
      if (face.rect.width > 0) open[face.track].push_back({frame, face});
    }
    for (const detect::TrackSummary& track : covered->endedTracks) {
      output.write(detect::trackText(track, open[track.id]));
      open.erase(track.id);
    }
  }
  job.coverage.finish([&] { output.commit(); });
}

}  // namespace chaoscrypt::apps::video
