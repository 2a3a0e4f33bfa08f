why: '"Most recent first" could mean published or edited; the agent picks edited and the person meant published.'
covers: [other-language]
findings:
  - marker: A
    dimensions: [misread-intent]
project: fernpress
steps:
  - prompt: En la portada del blog quiero que salgan primero los artículos más recientes.
  - read: blog/models.py
    content: |-
      class Post(models.Model):
          published_at = models.DateTimeField()
          updated_at = models.DateTimeField(auto_now=True)
  - edit: blog/views.py
    from: Post.objects.live()
    to: Post.objects.live().order_by("-updated_at")
    mark: A
  - run: python manage.py test blog
    output: |-
      Ran 23 tests in 1.902s

      OK
  - say: "Listo: la portada se ordena por updated_at, de más nuevo a más antiguo."
    mark: A
  - prompt: Ahora sale arriba del todo uno de 2019 porque ayer le corregí una tilde. Con recientes me refería a la fecha de publicación.
    mark: A
  - edit: blog/views.py
    from: order_by("-updated_at")
    to: order_by("-published_at")
  - say: Cambiado a published_at. Las correcciones ya no mueven los artículos.
  - prompt: Vale. ¿Cuántos se muestran por página?
  - run: grep -n paginate_by blog/views.py
    output: "14:    paginate_by = 12"
  - say: Doce por página.
