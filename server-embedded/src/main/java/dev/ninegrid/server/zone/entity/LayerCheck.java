package dev.ninegrid.server.zone.entity;

import dev.ninegrid.game.GameNames;
import dev.ninegrid.text.UntrustedText;
import java.util.Set;

/** Tells a developer of a layer that names no sprite. Clients leave it out, so it is not worth failing a handler. */
final class LayerCheck {
    private LayerCheck() {}

    static void warnIfUnknown(ZoneContext context, String layer, String sprite) {
        Set<String> known = context.game().data().sprites().keySet();
        if (!sprite.isEmpty() && !known.contains(sprite)) {
            context.dispatcher()
                    .warn(
                            "layer " + layer,
                            "the layer '%s' is set to '%s', which is not in \"sprites\" in game.json, so it is not drawn. Add it, or correct it; %s."
                                    .formatted(layer, UntrustedText.excerpt(sprite), GameNames.choices(known)));
        }
    }
}
