#include "ui/display.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include "support/error.hpp"
#include "ui/gui_renderer.hpp"

namespace tricycle::ui {
namespace {

constexpr SDL_Point typical_picture{352, 296};
constexpr int bar_height = 23;

Error no_window(std::string_view reason) {
  return bad_input("cannot open a window ({}); to run without one, pass --headless", reason);
}

SDL_Point first_size() {
  SDL_Rect desktop{0, 0, 800, 700};
  SDL_GetDisplayUsableBounds(0, &desktop);
  const int room = desktop.h - 4 * bar_height;  // ours, and the desktop's title bar
  const int scale = std::clamp(room / typical_picture.y, 1, 3);
  return {typical_picture.x * scale, typical_picture.y * scale + 2 * bar_height};
}

void set_style() {
  ImGui::StyleColorsDark();
  ImGuiStyle& style = ImGui::GetStyle();
  style.FramePadding = {8, 5};
  style.FrameRounding = 3;
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
}

}  // namespace

Display::Library::Library() {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw no_window(SDL_GetError());
  // With no display, SDL falls back on a window that nobody can see.
  if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" &&
      SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
    SDL_Quit();
    throw no_window("there is no display");
  }
}

Display::Display() {
  const SDL_Point size = first_size();
  window_.reset(SDL_CreateWindow("Tricycle", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                 size.y, SDL_WINDOW_RESIZABLE));
  if (window_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
  if (window_ && !renderer_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, 0));
  if (!renderer_) throw no_window(SDL_GetError());
  SDL_SetWindowMinimumSize(window_.get(), typical_picture.x, typical_picture.y + 2 * bar_height);

  ImGui::CreateContext();
  set_style();
  ImGui_ImplSDL2_InitForSDLRenderer(window_.get());
  upload_gui_font(renderer_.get());
}

Display::~Display() {
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Display::forward(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }

void Display::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Display::set_full_screen(bool full_screen) {
  if (full_screen == full_screen_) return;
  full_screen_ = full_screen;
  SDL_SetWindowFullscreen(window_.get(), full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

SDL_Rect Display::desktop() const {
  SDL_Rect bounds{0, 0, 1280, 800};
  SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window_.get()), &bounds);
  return bounds;
}

// Displays misreport their dots per inch, so this goes by how many pixels there are.
void Display::set_scale(int scale) {
  constexpr SDL_Point least_room{1280, 740};
  if (scale == 0 && suitable_scale_ == 0) {
    suitable_scale_ = std::max(std::min(desktop().w / least_room.x, desktop().h / least_room.y), 1);
  }
  scale_ = scale != 0 ? scale : suitable_scale_;
}

SDL_Point Display::size() const {
  SDL_Point pixels{};
  SDL_GetWindowSize(window_.get(), &pixels.x, &pixels.y);
  return {pixels.x / scale_, pixels.y / scale_};
}

void Display::resize(SDL_Point size) {
  if (full_screen_) return;
  const SDL_Rect room = desktop();
  size = {std::min(size.x * scale_, room.w), std::min(size.y * scale_, room.h)};
  SDL_Point place{};
  SDL_GetWindowPosition(window_.get(), &place.x, &place.y);
  SDL_SetWindowSize(window_.get(), size.x, size.y);
  SDL_SetWindowPosition(window_.get(), std::clamp(place.x, room.x, room.x + room.w - size.x),
                        std::clamp(place.y, room.y, room.y + room.h - size.y));
}

void Display::set_footer(int height) {
  if ((height == 0) != (footer_ == 0)) resize({size().x, size().y + height - footer_});
  footer_ = height;
}

void Display::begin_frame() const {
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  const auto scale = static_cast<float>(scale_);
  io.DisplaySize = {std::floor(io.DisplaySize.x / scale), std::floor(io.DisplaySize.y / scale)};
  // The back end asks for the pointer's place on the desktop, which is stale after a warp on X11.
  SDL_Point mouse{};
  SDL_GetMouseState(&mouse.x, &mouse.y);
  if (ImGui::IsMousePosValid()) {
    io.MousePos = {static_cast<float>(mouse.x) / scale, static_cast<float>(mouse.y) / scale};
  }
  ImGui::NewFrame();
}

void Display::show_picture(const RgbImage& picture) {
  if (texture_size_.x != picture.width || texture_size_.y != picture.height) {
    texture_size_ = {picture.width, picture.height};
    texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB24,
                                     SDL_TEXTUREACCESS_STREAMING, picture.width, picture.height));
    make_room(texture_size_);
  }
  SDL_UpdateTexture(texture_.get(), nullptr, picture.pixels.data(), picture.width * 3);

  SDL_Point window{};
  SDL_GetRendererOutputSize(renderer_.get(), &window.x, &window.y);
  window.y -= footer_ * scale_;
  double scale = std::min(static_cast<double>(window.x) / picture.width,
                          static_cast<double>(window.y - 2 * bar_height * scale_) / picture.height);
  // A whole scale is sharper, and worth a thin margin even to a fine picture.
  const bool is_fine = picture.height > typical_picture.y * 3 / 2;
  if (!is_fine || scale - std::floor(scale) < 0.15) scale = std::max(std::floor(scale), 1.0);
  SDL_SetTextureScaleMode(texture_.get(),
                          scale == std::floor(scale) ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
  const SDL_Point size{static_cast<int>(picture.width * scale),
                       static_cast<int>(picture.height * scale)};
  picture_place_ = {(window.x - size.x) / 2, (window.y - size.y) / 2, size.x, size.y};
}

void Display::make_room(SDL_Point picture) {
  SDL_Point size{};
  SDL_GetWindowSize(window_.get(), &size.x, &size.y);
  const SDL_Point needed{picture.x, picture.y + 2 * bar_height * scale_};
  if (full_screen_ || (size.x >= needed.x && size.y >= needed.y)) return;
  SDL_SetWindowSize(window_.get(), std::max(size.x, needed.x), std::max(size.y, needed.y));
}

void Display::end_frame() {
  SDL_SetRenderDrawColor(renderer_.get(), 16, 16, 20, 255);
  SDL_RenderClear(renderer_.get());
  if (SDL_RectEmpty(&picture_place_) == SDL_FALSE) {
    SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, &picture_place_);
    picture_place_ = {};
  }
  render_gui(renderer_.get(), scale_);
  SDL_RenderPresent(renderer_.get());

  // Where presenting does not wait for the display, as when minimised, this keeps a core free.
  constexpr u64 shortest_frame = 8;
  const u64 spent = SDL_GetTicks64() - last_shown_;
  if (spent < shortest_frame) SDL_Delay(static_cast<u32>(shortest_frame - spent));
  last_shown_ = SDL_GetTicks64();
}

}  // namespace tricycle::ui
