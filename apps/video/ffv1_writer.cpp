#include "ffv1_writer.hpp"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include <array>
#include <opencv2/imgproc.hpp>

namespace chaoscrypt::apps::video {
namespace {

void check(int result) {
  if (result >= 0) return;
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(result, text.data(), text.size());
  throw Ffv1Writer::Error(text.data());
}

template <class T>
T* allocated(T* pointer) {
  if (pointer == nullptr) throw std::bad_alloc();
  return pointer;
}

}  // namespace

void Ffv1Writer::Free::operator()(AVFormatContext* file) const {
  avio_closep(&file->pb);
  avformat_free_context(file);
}

void Ffv1Writer::Free::operator()(AVCodecContext* encoder) const {
  avcodec_free_context(&encoder);
}

void Ffv1Writer::Free::operator()(AVFrame* frame) const {
  av_frame_free(&frame);
}

void Ffv1Writer::Free::operator()(AVPacket* packet) const {
  av_packet_free(&packet);
}

Ffv1Writer::Ffv1Writer(const std::string& path, const char* container, cv::Size size, double framesPerSecond)
    : frame_(allocated(av_frame_alloc())), packet_(allocated(av_packet_alloc())) {
  const AVCodec* const codec = avcodec_find_encoder(AV_CODEC_ID_FFV1);
  if (codec == nullptr) throw Error("this FFmpeg has no FFV1 encoder");
  AVFormatContext* file = nullptr;
  check(avformat_alloc_output_context2(&file, nullptr, container, nullptr));
  file_.reset(file);

  encoder_.reset(allocated(avcodec_alloc_context3(codec)));
  frame_->width = encoder_->width = size.width;
  frame_->height = encoder_->height = size.height;
  frame_->format = encoder_->pix_fmt = AV_PIX_FMT_BGR0;
  encoder_->framerate = av_d2q(framesPerSecond, 120000);
  encoder_->time_base = av_inv_q(encoder_->framerate);
  // Every frame stands alone, so that damage to one spreads to no other.
  encoder_->gop_size = 1;
  // Version 3 codes slices in parallel, but tiny frames cannot be cut into them.
  encoder_->level = std::min(size.width, size.height) >= 16 ? 3 : 1;
  encoder_->thread_count = 0;
  encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  check(avcodec_open2(encoder_.get(), codec, nullptr));
  check(av_frame_get_buffer(frame_.get(), 0));

  AVStream* const stream = allocated(avformat_new_stream(file, nullptr));
  check(avcodec_parameters_from_context(stream->codecpar, encoder_.get()));
  stream->time_base = encoder_->time_base;
  stream->avg_frame_rate = encoder_->framerate;
  // With both, a recorder that is killed loses about a second.
  file->flush_packets = 1;
  if (std::string_view(container) == "matroska")
    check(av_opt_set_int(file->priv_data, "cluster_time_limit", 1000, 0));
  check(avio_open(&file->pb, ("file:" + path).c_str(), AVIO_FLAG_WRITE));
  check(avformat_write_header(file, nullptr));
}

void Ffv1Writer::write(const cv::Mat& frame) {
  CV_Assert(frame.size() == cv::Size(frame_->width, frame_->height) && frame.type() == CV_8UC3);
  check(av_frame_make_writable(frame_.get()));
  cv::cvtColor(frame, cv::Mat(frame.size(), CV_8UC4, frame_->data[0], frame_->linesize[0]),
               cv::COLOR_BGR2BGRA);
  frame_->pts = frames_++;
  encode(frame_.get());
}

void Ffv1Writer::finish() {
  encode(nullptr);
  check(av_write_trailer(file_.get()));
  check(avio_closep(&file_->pb));
}

void Ffv1Writer::encode(const AVFrame* frame) {
  check(avcodec_send_frame(encoder_.get(), frame));
  while (true) {
    const int result = avcodec_receive_packet(encoder_.get(), packet_.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
    check(result);
    packet_->duration = 1;
    av_packet_rescale_ts(packet_.get(), encoder_->time_base, file_->streams[0]->time_base);
    check(av_interleaved_write_frame(file_.get(), packet_.get()));
  }
}

}  // namespace chaoscrypt::apps::video
