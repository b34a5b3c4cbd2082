// The page follows the system's theme until the button is pressed.

const themeButton = document.getElementById("theme");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function otherTheme() {
  const theme = document.documentElement.dataset.theme ?? (systemIsDark.matches ? "dark" : "light");
  return theme === "dark" ? "light" : "dark";
}

function nameOtherTheme() {
  themeButton.textContent = otherTheme() === "dark" ? "Dark theme" : "Light theme";
}

themeButton.addEventListener("click", () => {
  document.documentElement.dataset.theme = otherTheme();
  nameOtherTheme();
});
systemIsDark.addEventListener("change", nameOtherTheme);
nameOtherTheme();
