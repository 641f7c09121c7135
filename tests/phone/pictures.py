"""Saves an album's shots as numbered pictures, and several of those on one contact sheet."""

from PIL import Image, ImageDraw

from tests.phone.browser import SCREEN_WIDTH

ACROSS, ON_A_SHEET = 4, 8
CAPTION, GAP = 24, 8


async def save_shots(phone, numbered_shots, folder):
    """Gives the pictures' paths. `presses.txt` says what the player did at each."""
    paths, presses = [], []
    for number, shot in numbered_shots:
        paths.append(path := folder / f"{number:03}-{shot.place}{'-menu' if shot.menu else ''}.png")
        await phone.save_screen(shot.messages, path, shot.menu)
        presses += [f"{path.name}: {shot.pressed}\n"] if shot.pressed else []
    (folder / "presses.txt").write_text("".join(presses), encoding="utf-8")
    return paths


def save_contact_sheets(paths, folder):
    for number, start in enumerate(range(0, len(paths), ON_A_SHEET), 1):
        contact_sheet(paths[start : start + ON_A_SHEET]).save(folder / f"sheet-{number:02}.png")


def contact_sheet(paths):
    """Each picture at one pixel to the px, under its name."""
    pictures = [_shrunk(path) for path in paths]
    width, height = SCREEN_WIDTH + GAP, max(picture.height for picture in pictures) + CAPTION
    sheet = Image.new("RGB", (width * min(ACROSS, len(paths)), height * -(-len(paths) // ACROSS)), "white")
    for place, (path, picture) in enumerate(zip(paths, pictures, strict=True)):
        left, top = place % ACROSS * width + GAP // 2, place // ACROSS * height
        sheet.paste(picture, (left, top + CAPTION))
        ImageDraw.Draw(sheet).text((left, top + 3), path.stem, fill="black", font_size=16)
    return sheet


def _shrunk(path):
    with Image.open(path) as picture:
        size = (SCREEN_WIDTH, picture.height * SCREEN_WIDTH // picture.width)
        return picture.resize(size, Image.Resampling.LANCZOS)
