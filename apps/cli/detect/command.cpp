// chaoscrypt detect.
#include <algorithm>

#include "chaoscrypt/cpu.hpp"
#include "commands/commands.hpp"
#include "commands/cover.hpp"
#include "commands/reading.hpp"
#include "commands/wording.hpp"
#include "detect/sheet.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "shell/console.hpp"
#include "shell/find_options.hpp"

namespace chaoscrypt::apps::cli {
namespace {

class Detection {
 public:
  explicit Detection(const Arguments& arguments)
      : list_(listInputs(arguments)),
        reading_(readOptionsFrom(arguments)),
        search_(searchFrom(arguments, list_.jobs)),
        workers_(workersFor(list_, arguments)) {
    if (arguments.has("sheet")) sheet_.emplace(arguments, list_.jobs);
    Inputs inputs;
    for (const std::string& path : arguments.filesRead()) inputs.add(path);
    for (const Job& job : list_.jobs) inputs.add(job.input);
    if (!arguments.has("output")) return;
    inputs.protect(arguments.text("output"));
    boxFile_.emplace(arguments.text("output"), Access::Usual, arguments.has("force"));
  }

  Status run() {
    std::vector<detect::BoxedPicture> pictures;
    Status status = list_.status;
    {
      ProgressBar bar(list_.jobs.size());
      // A sheet goes a page at a time, so that few thumbnails are held.
      const std::size_t step = sheet_ ? Sheet::kPicturesPerPage : list_.jobs.size();
      for (std::size_t first = 0; first < list_.jobs.size(); first += step) {
        std::vector<Thumbnail> thumbnails(std::min(step, list_.jobs.size() - first));
        std::vector<Status> statuses(thumbnails.size());
        inParallel(thumbnails.size(), workers_, [&](std::size_t i) {
          statuses[i] = search(list_.jobs[first + i].input, thumbnails[i]);
          bar.advance();
        });
        if (sheet_) sheet_->write(thumbnails, first / step);
        for (std::size_t i = 0; i < thumbnails.size(); ++i) {
          status = combined(status, statuses[i]);
          if (statuses[i] == Status::Done) pictures.push_back(std::move(thumbnails[i].picture));
        }
      }
    }
    // Where all failed, an earlier file that a person has edited is worth more than an empty one.
    if (boxFile_ && (!pictures.empty() || status == Status::Done)) {
      boxFile_->writeVerified(detect::boxFileText(pictures));
      boxFile_->commit();
    }
    sayTotals(pictures);
    return status;
  }

 private:
  std::string summaryOf(const std::vector<detect::Box>& boxes) const {
    std::vector<std::string> labels(boxes.size());
    std::transform(boxes.begin(), boxes.end(), labels.begin(),
                   [](const detect::Box& box) { return box.label; });
    std::vector<std::string> sought;
    for (const auto& finder : search_.finders) {
      for (const std::string& label : finder->labels()) sought.push_back(label);
    }
    return boxes.empty() ? "nothing was found" : boxesText(labels, sought);
  }

  Status search(const std::string& path, Thumbnail& thumbnail) const {
    thumbnail.picture.path = path;
    thumbnail.caption = "failed: see the messages";
    return reporting(inputName(path), [&] {
      const job::Source source{path, std::nullopt, imageio::readPicture(InputFile(path), reading_)};
      const ConstImageView image = source.picture.image.view();
      job::Notices notices;
      job::Cover cover;
      cover.boxes = search_.boxesFor(source, notices);
      thumbnail.picture = {path, image.info.width, image.info.height, cover.boxes};
      if (sheet_) {
        job::Notices ofHiding;
        const Region hidden =
            cover.namesNothing() ? Region() : job::coveringFor(cover, source, Form::Veiled, ofHiding).region;
        thumbnail = sheet_->thumbnailOf(path, image, cover.boxes, hidden);
      }
      for (const job::Notice& notice : notices) say(wordingOf(notice, inputName(path), "").line);
      thumbnail.caption = summaryOf(thumbnail.picture.boxes);
      if (thumbnail.picture.boxes.empty()) say(inputName(path) + ": " + thumbnail.caption + ".");
      return Status::Done;
    });
  }

  void sayTotals(const std::vector<detect::BoxedPicture>& pictures) const {
    std::vector<detect::Box> boxes;
    std::size_t empty = 0;
    for (const detect::BoxedPicture& picture : pictures) {
      boxes.insert(boxes.end(), picture.boxes.begin(), picture.boxes.end());
      empty += picture.boxes.empty() ? 1 : 0;
    }
    if (list_.many) {
      say(std::to_string(pictures.size() - empty) + " with boxes, " + std::to_string(empty) + " without, " +
          std::to_string(list_.jobs.size() - pictures.size()) + " failed.");
    }
    if (!boxes.empty()) say(summaryOf(boxes) + ".");
    if (sheet_ && sheet_->pages() > 1)
      say("the sheet goes on to " + sheet_->pathOf(sheet_->pages() - 1) + ".");
  }

  JobList list_;
  imageio::ReadOptions reading_;
  job::Search search_;
  int workers_;
  std::optional<Sheet> sheet_;
  std::optional<OutputFile> boxFile_;
};

Status findBoxes(const Arguments& arguments) {
  if (!arguments.has("regions") && soughtFrom(arguments).empty())
    throw Failure(Status::Usage, std::string("say what to look for, with --regions, ") + kFinderNames + ".");
  if (!arguments.has("output") && !arguments.has("sheet"))
    throw Failure(Status::Usage, "give -o with a file for the boxes, or --sheet with one for their picture.");
  if (arguments.has("sheet")) Sheet::checkName(arguments.text("sheet"));
  if (const std::string output = arguments.text("output");
      !extensionOf(output).empty() && extensionOf(output) != ".json")
    throw Failure(Status::Usage, output + ": the boxes are JSON. End the name in .json.");
  return Detection(arguments).run();
}

}  // namespace

Command detectCommand() {
  return {"detect",
          "Find faces, plates, people or text, and write their boxes for a person to check.",
          "INPUT... -o BOXES.json [--faces] [--text REGEX] [--sheet FILE.png] [OPTION]...",
          joined({{{"output", "FILE",
                    "The boxes, for `chaoscrypt encrypt --regions`; or - for standard output.", 'o'},
                   {"sheet", "FILE",
                    "Draw the pictures into this PNG, with what would be painted and the boxes' numbers. "
                    "Only you can read it. After 20 pictures it goes on in FILE-2.png."},
                   {"files-from", "LIST", "Also read the files in this list, one a line.", 0, kReadsFile},
                   {"force", nullptr, "Replace an output that exists.", 'f'},
                   {"jobs", "N", "Work on N files at a time. The default is one for each processor.", 'j'}},
                  searchOptions(),
                  {kMaxPixelsOption}}),
          "  chaoscrypt detect photos -o boxes.json --faces --sheet review.png\n"
          "  chaoscrypt detect scans -o boxes.json --text '\\d{13,19}' --text '\\S+@\\S+'\n"
          "  chaoscrypt detect photos --regions boxes.json --sheet review.png --force\n",
          findBoxes};
}

}  // namespace chaoscrypt::apps::cli
