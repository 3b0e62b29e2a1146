// The scenario editor.

import "./editor/adding.js";
import "./editor/drawing.js";
