package dev.ninegrid.fx.view;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Wardrobe;
import dev.ninegrid.world.Unit;
import java.util.Optional;
import javafx.scene.paint.Color;

/** How the server's game looks just now. Views that stand side by side share one. */
public final class GameLook {
    final Effects effects = new Effects();
    private Wardrobe wardrobe;

    GameLook(GameInfo game) {
        wardrobe = new Wardrobe(game, null);
    }

    public Wardrobe wardrobe() {
        return wardrobe;
    }

    public void wear(Wardrobe next) {
        wardrobe = next;
    }

    public void show(ClientEvent.Shown shown, long nanos) {
        Optional.ofNullable(wardrobe.data().effects().get(shown.effect()))
                .ifPresent(effect ->
                        effects.add(shown.unit(), effect, wardrobe.words().line(shown.text()), nanos));
    }

    Color colorOf(Unit unit) {
        return Wardrobe.color(wardrobe.data().kind(unit.kind()).color(), Palette.TEXT);
    }
}
