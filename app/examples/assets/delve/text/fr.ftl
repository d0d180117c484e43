language = Français
continue = Continuer
start = Descendre
name = Nom
quit = Quitter

hermit = L'ermite
nameless = mon enfant
hello = Une flamme ! Quarante ans que je n'en ai vu. Approche, { $name }.
task = Allume les trois braseros, et la montagne se réchauffera. Mais le Gardien a dévoré notre dernier feu, et il sentira celui-ci.
gift = Il reste deux choses sur mon étagère. Prends-en une.
potion-please = La potion, s'il vous plaît.
bomb-please = La bombe. Évidemment.
controls = Maintiens { $attack } pour frapper ; { $dash } esquive tout. { $bag } ouvre ton sac. Un ami peut te rejoindre avec une seconde manette, ou avec la touche point.

goal = { $left ->
    [0] Les feux sont allumés
    [one] Un brasero à allumer
   *[other] { $left } braseros à allumer
}
bag = Sac
bag-help = { $use } utilise la première case. Choisis deux fois un objet pour t'en servir.
potion = Potion : rend toute la santé
bomb = Bombe : brise monstres et murs
blade = Lame de lune : frappe deux fois plus fort
charm = Amulette : deux vies de plus

resume = Reprendre
end = Enfin au chaud !
again = Redescendre
tally =
    Temps : { $time }
    { $coins ->
        [one] { $coins } pièce
       *[other] { $coins } pièces
    } { $falls ->
        [0] et aucune chute
        [one] et une chute
       *[other] et { $falls } chutes
    }
