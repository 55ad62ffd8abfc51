#include "videoio/encoder.hpp"

#include "chaoscrypt/region_text.hpp"
#include "videoio/ffmpeg.hpp"
#include "videoio/records.hpp"

namespace chaoscrypt::videoio {
namespace {

const char* h264Encoder(const H264Options& options) {
  for (const char* name : {"libx264", "libopenh264"}) {
    const AVCodec* const codec =
        avcodec_find_encoder_by_name(options.encoder.empty() ? name : options.encoder.c_str());
    if (codec != nullptr && codec->id == AV_CODEC_ID_H264) return codec->name;
  }
  throw Error(ErrorCode::System, "this FFmpeg has no H.264 encoder called " +
                                     (options.encoder.empty() ? "libx264 or libopenh264" : options.encoder) +
                                     ". `ffmpeg -encoders` lists those that it has.");
}

}  // namespace

void requireH264Encoder(const H264Options& options) {
  h264Encoder(options);
}

Encoder::Encoder(const char* codec) : name_(std::string("FFmpeg's encoder ") + codec) {
  const AVCodec* const found = avcodec_find_encoder_by_name(codec);
  if (found == nullptr) throw FileError(name_, "is missing. Use an FFmpeg that was built with it.");
  codec_.reset(allocated(avcodec_alloc_context3(found)));
  codec_->thread_count = 0;
  codec_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
}

void Encoder::describe(const Frame& first, Timing timing) {
  const AVFrame& frame = *first.av;
  codec_->width = frame.width;
  codec_->height = frame.height;
  codec_->pix_fmt = static_cast<AVPixelFormat>(frame.format);
  codec_->sample_aspect_ratio = frame.sample_aspect_ratio;
  codec_->color_range = frame.color_range;
  codec_->color_primaries = frame.color_primaries;
  codec_->color_trc = frame.color_trc;
  codec_->colorspace = frame.colorspace;
  codec_->time_base = rational(timing.tick);
  codec_->framerate = rational(timing.frameRate);
}

Encoder Encoder::ffv1(const Frame& first, Timing timing) {
  Encoder encoder("ffv1");
  encoder.describe(first, timing);
  AVCodecContext& codec = *encoder.codec_;
  codec.field_order = fieldOrderOf(*first.av);
  // Every frame stands alone, so that damage to one spreads to no other.
  codec.gop_size = 1;
  // Version 3 codes slices in parallel, but tiny frames cannot be cut into them.
  codec.level = std::min(codec.width, codec.height) >= 16 ? 3 : 1;
  check(avcodec_open2(&codec, nullptr, nullptr), encoder.name_, "started");
  return encoder;
}

Encoder Encoder::h264(const Frame& first, Timing timing, const H264Options& options) {
  Encoder encoder(h264Encoder(options));
  encoder.describe(first, timing);
  AVCodecContext& codec = *encoder.codec_;
  codec.width &= ~1;
  codec.height &= ~1;
  codec.gop_size = 1 << 30;
  if (!options.reorder) codec.max_b_frames = 0;
  Dictionary settings;
  settings.set("forced-idr", "1");
  if (std::string_view(codec.codec->name) == "libx264") {
    // With the macroblock tree, which a live source cannot wait for, superfast is nearly as small as
    // veryfast.
    settings.set("preset", options.live ? "veryfast" : "superfast");
    settings.set("crf", std::to_string(options.crf));
    settings.set("x264-params", options.live ? "scenecut=0" : "scenecut=0:mbtree=1:rc-lookahead=10");
    if (options.live) settings.set("tune", "zerolatency");
  } else {
    // A twentieth of a bit for each pixel at the default, and twice that for every six steps, as in x264.
    codec.bit_rate = std::llround(0.05 * codec.width * codec.height * timing.frameRate.value() *
                                  std::exp2((H264Options().crf - options.crf) / 6.0));
  }
  check(avcodec_open2(&codec, nullptr, settings.get()), encoder.name_,
        ("started for frames of " + sidesText(first.width(), first.height()) + " pixels").c_str());
  return encoder;
}

Encoder Encoder::aac(int sampleRate, bool stereo) {
  return sound("aac", AV_SAMPLE_FMT_FLTP, sampleRate, stereo);
}

Encoder Encoder::alac(int sampleRate, bool stereo) {
  return sound("alac", AV_SAMPLE_FMT_S16P, sampleRate, stereo);
}

Encoder Encoder::sound(const char* name, int sampleFormat, int sampleRate, bool stereo) {
  Encoder encoder(name);
  AVCodecContext& codec = *encoder.codec_;
  av_channel_layout_default(&codec.ch_layout, stereo ? 2 : 1);
  codec.sample_fmt = static_cast<AVSampleFormat>(sampleFormat);
  codec.sample_rate = sampleRate;
  codec.time_base = {1, sampleRate};
  check(avcodec_open2(&codec, nullptr, nullptr), encoder.name_, "started");
  return encoder;
}

Fields Encoder::track() const {
  const Owned<AVFormatContext> holder(allocated(avformat_alloc_context()));
  AVStream& stream = *allocated(avformat_new_stream(holder.get(), nullptr));
  check(avcodec_parameters_from_context(stream.codecpar, codec_.get()), name_, "started");
  stream.time_base = codec_->time_base;
  stream.avg_frame_rate = codec_->framerate;
  stream.disposition = AV_DISPOSITION_DEFAULT;
  return describeTrack(stream);
}

std::vector<Packet> Encoder::encode(const Frame* frame, bool key) {
  const Owned<AVFrame> sent(frame != nullptr ? allocated(av_frame_clone(frame->av.get())) : nullptr);
  if (sent && codec_->codec_type == AVMEDIA_TYPE_VIDEO) {
    sent->width = codec_->width;
    sent->height = codec_->height;
    sent->pts = frame->pts;
    sent->pict_type = key ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    durations_[frame->pts] = frame->duration;
  }
  check(avcodec_send_frame(codec_.get(), sent.get()), name_, "used");
  const Owned<AVPacket> packet(allocated(av_packet_alloc()));
  for (std::vector<Packet> packets;;) {
    const int result = avcodec_receive_packet(codec_.get(), packet.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return packets;
    check(result, name_, "used");
    if (const auto known = durations_.extract(packet->pts)) packet->duration = known.mapped();
    packets.push_back(recordOf(*packet));
  }
}

PublicSound::PublicSound(const Demuxer& source, int track)
    : tick_(source.tick(track)), filters_(source.name()) {
  const AVStream& stream = source.stream(track);
  if (source.isMp4() && stream.start_time != kNoTime) start_ = stream.start_time;
  if (stream.codecpar->codec_id == AV_CODEC_ID_AAC) {
    for (const auto& field : describeTrack(stream)) {
      if (field.first.rfind("tag:", 0) != 0) track_.insert(field);
    }
    return;
  }
  const bool stereo = stream.codecpar->ch_layout.nb_channels > 1;
  decoder_.emplace(source, track);
  encoder_ = Encoder::aac(kSampleRate, stereo);
  track_ = encoder_->track();
  chain_ = "aresample=" + std::to_string(kSampleRate) +
           ":async=1,aformat=sample_fmts=fltp:channel_layouts=" + (stereo ? "stereo" : "mono") +
           ",asetnsamples=" + textOf(track_, "frame-size");
}

std::vector<Packet> PublicSound::convert(const Packet* packet) {
  std::vector<Packet> packets;
  if (!encoder_) {
    // An edit list hides packets, or the start of one, and a copy would hold them all the same.
    if (packet != nullptr && !packet->discard && (packet->pts == kNoTime || packet->pts >= start_))
      packets.push_back(*packet);
    return packets;
  }
  const auto encode = [&](const Frame* frame) {
    for (Packet& encoded : encoder_->encode(frame)) packets.push_back(std::move(encoded));
  };
  const auto resample = [&](const Frame* frame) {
    for (const Frame& resampled : filters_.sound(frame, tick_, chain_)) encode(&resampled);
  };
  for (const Frame& frame : decoder_->decode(packet)) resample(&frame);
  if (packet == nullptr) {
    resample(nullptr);
    encode(nullptr);
  }
  return packets;
}

}  // namespace chaoscrypt::videoio
