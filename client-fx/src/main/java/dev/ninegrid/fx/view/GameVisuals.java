package dev.ninegrid.fx.view;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.world.Unit;
import java.util.Optional;
import javafx.scene.paint.Color;

/** The game's current assets and active effects. Map views that are shown side by side share one instance. */
public final class GameVisuals {
    final EffectRenderer effects = new EffectRenderer();
    private GameAssets assets;

    public GameVisuals(GameInfo game) {
        assets = new GameAssets(game, null);
    }

    public GameAssets assets() {
        return assets;
    }

    public void setAssets(GameAssets next) {
        assets = next;
    }

    public void show(ClientEvent.Shown shown, long nanos) {
        Optional.ofNullable(assets.data().effects().get(shown.effect()))
                .ifPresent(effect ->
                        effects.add(shown.unit(), effect, assets.translator().line(shown.text()), nanos));
    }

    Color colorOf(Unit unit) {
        return GameAssets.color(assets.data().kind(unit.kind()).color(), Palette.TEXT);
    }
}
